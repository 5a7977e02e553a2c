from lib.course import Lesson, Problems, Section, SelfCheck
from lib.homework.problem import ADVICE

LESSON = Lesson(
    "Predict first, then look",
    "Every lesson's questions on cross-entropy and squared error, and problems to work out, each with its reasons and "
    "a figure that settles it.",
    [
        SelfCheck(),
        Section(
            "problems",
            "Work it out",
            "You will need a calculator. The seed chooses the numbers, so everyone with the same seed gets the same "
            f"problems. {ADVICE}",
        ),
        Problems(),
    ],
    lead="Commit to an answer, read why it is right or wrong, then open the figure that settles it. Your answers are "
    "kept while you look. After the questions come [problems to work out](/check-yourself?at=problems).",
)
