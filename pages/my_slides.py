from lib.course import Lesson, OwnSlides

LESSON = Lesson(
    "My slides",
    "Build a lecture of your own from the course’s live figures, with your own captions.",
    [OwnSlides()],
    lead="Your own lecture, made of live figures. It is kept in this browser, and travels as a link or a file.",
)
