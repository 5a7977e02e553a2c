from lib import sigmoid
from lib.course import Explore, Lesson, Question, Step
from lib.figure.formats import tex
from lib.scenes.model import DATA

RIGHT = f"Rows predicted correctly: **[[right]]** of {len(DATA.y)}"

LESSON = Lesson(
    "Why train on log loss, and not on squared error?",
    "An interactive course on why logistic regression is trained with cross-entropy (log loss) and not with mean "
    "squared error. It takes about 20 minutes.",
    lead="""
        A 20-minute course that assumes only derivatives. Begin below, or go to
        [lesson 1](/loss-curves) if you know logistic regression, or to [the answer in brief](/summary).
        """,
    sections=[
        Step(
            "rows",
            "Will this product come back with a warranty claim?",
            """
            Each mark is a past product: one **row** of the data. Its **feature** $x$ says how much it was used, in
            thousands of hours above the average. Its **label** $y$ is 1 if it came back with a claim, and 0 if not.

            Slide $x$ to place a new product. Heavy use makes a claim likelier, but never certain.
            """,
            figure="model",
            panels=["rows"],
            controls=["x"],
        ),
        Step(
            "score",
            "First, turn the feature into a score",
            """
            Multiply $x$ by a **weight** $w$, and add a **bias** $b$. The result is the **score** $z$. The higher it is,
            the more we expect a claim.
            $$
            z = w x + b
            $$
            Slide $w$ to tilt the line, and $b$ to lift it. A score can be any number, so it is not yet a probability.
            """,
            figure="model",
            panels=["score"],
            controls=["w", "b"],
            readout="$z = w x + b$ = [[sum]] = **[[z]]**",
        ),
        Step(
            "sigmoid",
            "The sigmoid turns the score into a probability",
            r"""
            The **sigmoid** function $\sigma$ squeezes any score to between 0 and 1. We read the result as $p$, the
            probability of a claim.
            $$
            p = \sigma(z) = \frac{1}{1 + e^{-z}}
            $$
            Slide $x$, and $z$ and $p$ follow. Rearranged, this says $e^z = p / (1 - p)$, which is the **odds** of a
            claim. So the score is also called the **log-odds**, or **logit**.
            """,
            figure="model",
            panels=["sigmoid", "score"],
            controls=["x"],
            readout=r"$x$ = [[x]] gives $z$ = [[z]] and $p$ = **[[p]]**",
        ),
        Step(
            "boundary",
            "This is logistic regression",
            r"""
            Put the two together, and every $x$ has a probability: the grey curve. This **model** is **logistic
            regression**.
            $$
            p = \sigma(w x + b)
            $$
            For a yes-or-no answer, predict a claim where $p > 0.5$: the shaded side. Its edge, where $z = 0$, is the
            **decision boundary**. Slide $w$ and $b$ to get as many rows right as you can.
            """,
            figure="model",
            panels=["fit"],
            controls=["w", "b"],
            state={"w": 1.5, "b": 2},
            without=["product", "misses"],
            readout=RIGHT,
        ),
        Step(
            "how-wrong",
            "We need a number for how wrong the model is",
            """
            Each stick runs from a row's label to its $p$. The longer it is, the worse the miss.

            Try **Timid**, then **Bold**. Both get the same rows right, yet one is always unsure and the other is sure
            even when wrong. Counting cannot tell them apart. We need a **loss**: a penalty for each row, which grows
            with its miss.
            """,
            figure="model",
            panels=["fit"],
            controls=["w", "b"],
            without=["product", "boundary"],
            presets=["Timid", "Bold"],
            readout=RIGHT,
        ),
        Step(
            "question",
            "Why not just square the miss?",
            r"""
            **Training** means finding the $w$ and $b$ with the lowest mean loss. The obvious loss is **squared error**,
            $\SE{(p - y)^2}$. Yet nearly everyone uses another, **log loss**, also called **cross-entropy**.

            [Lesson 1](/loss-curves) builds it. The next three give the reasons:

            - Squared error [barely corrects](/gradients) the worst mistakes.
            - It can [leave training stuck](/convexity) on a poor fit.
            - It [treats a yes or no like a measured length](/likelihood).
            """,
            figure="model",
            panels=["fit"],
            controls=["w", "b"],
            without=["product", "boundary"],
            readout=r"$\SE{\text{Mean squared error}}$ = **[[se]]**",
        ),
        Explore(
            "overview",
            "A preview of the first reason",
            """
            Take one product that never came back, and slide $p$ towards 1, so that the model is sure and wrong. Both
            losses rise. The second plot is how hard training then corrects the score, called the
            **gradient**. Under squared error it dies away. Lessons 1 and 2 build these two pictures piece by piece.
            """,
        ),
    ],
    questions=[
        Question(
            11,
            "A product's score is $z = 0$. What does the model say about it?",
            {
                "There will be no claim": f"That would need a very negative score. Here $p = {tex(sigmoid(0))}$.",
                "A claim is as likely as not": rf"$\sigma(0) = {tex(sigmoid(0))}$: it lies on the decision boundary.",
                "It was used for the average number of hours": "That is $x = 0$, where the score is the bias $b$.",
            },
            1,
            "?at=sigmoid&w=1&b=-1&x=1",
        )
    ],
)
