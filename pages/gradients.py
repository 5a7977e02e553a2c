from lib import CROSS_ENTROPY, SQUARED_ERROR, logit
from lib.course import Explore, Lesson, Question, Step
from lib.figure.formats import tex
from lib.scenes.neuron import RATE, STEPS, crossing

WRONG = logit(0.999)
CE_GRADIENT, SE_GRADIENT = CROSS_ENTROPY.gradient(WRONG, 0), SQUARED_ERROR.gradient(WRONG, 0)

LESSON = Lesson(
    "Squared error barely corrects the worst mistakes",
    "The chain rule, line by line: why squared error's gradient vanishes when a sigmoid saturates, and why "
    "cross-entropy's is simply p − y.",
    [
        Step(
            "slope",
            "Training follows the slope of the loss",
            r"""
            Training nudges the score $z$ downhill on the loss. The steeper the slope, the bigger the nudge. That slope
            is the **gradient**. The score acts through $p$, so the chain rule gives it two factors:
            $$
            \frac{dL}{dz} = \frac{dL}{dp} \cdot \frac{dp}{dz}
            $$
            Take a row with no claim, so $y = 0$. Slide $z$ or $p$, and watch the two tangents tilt.
            """,
            figure="gradients",
            panels=["loss"],
            controls=["z", "p"],
            state={"p": 0.5, "y": "0"},
            readout=r"""
                $\CE{\text{Cross-entropy}}$: $dL/dz$ = **[[ce-gradient]]**

                $\SE{\text{Squared error}}$: $dL/dz$ = **[[se-gradient]]**
                """,
        ),
        Step(
            "sigmoid",
            "The sigmoid is flat wherever the model is sure",
            r"""
            Begin with the factor that both losses share, the sigmoid's slope $\sigma'(z)$. Differentiate
            $p = (1 + e^{-z})^{-1}$:
            $$
            \begin{aligned}
            \frac{dp}{dz} &= \frac{e^{-z}}{(1 + e^{-z})^2} \\[2pt]
            &= \frac{1}{1 + e^{-z}} \cdot \frac{e^{-z}}{1 + e^{-z}} \\[2pt]
            &= p\,(1 - p)
            \end{aligned}
            $$
            The two fractions add up to 1, so they are $p$ and $1 - p$. Slide $z$ to either end, and the slope all but
            vanishes. This is called **saturation**.
            """,
            figure="gradients",
            panels=["sigmoid"],
            controls=["z"],
            state={"z": 1},
            without=["truth"],
            readout=r"$p\,(1 - p)$ = [[p-term]] × [[not-p-term]] = **[[sigmoid-slope]]**",
        ),
        Step(
            "squared-error",
            "Squared error's gradient inherits that flatness",
            r"""
            For $\SE{L = (p - y)^2}$, the first factor is $2(p - y)$.
            $$
            \begin{aligned}
            \frac{dL}{dz} &= \frac{dL}{dp} \cdot \frac{dp}{dz} \\[2pt]
            &= \SE{2(p - y)} \cdot p\,(1 - p)
            \end{aligned}
            $$
            That factor never passes 2, so it cannot make up for a saturated sigmoid. Slide $z$ to the right. The model
            grows more wrong, yet in the shaded part the gradient shrinks towards 0.
            """,
            figure="gradients",
            panels=["gradient"],
            controls=["z"],
            state={"z": 3},
            without=["ce"],
            readout=r"""
                $dL/dz = \SE{2(p - y)} \cdot p\,(1 - p)$

                = [[se-outer]] × [[sigmoid-slope-term]] = **[[se-gradient]]**
                """,
        ),
        Step(
            "guess",
            "Does cross-entropy do any better?",
            r"""
            Differentiate $\CE{L = -y \ln p - (1 - y) \ln(1 - p)}$, and use one denominator. The two $yp$ terms cancel.
            $$
            \begin{aligned}
            \frac{dL}{dp} &= -\frac{y}{p} + \frac{1 - y}{1 - p} \\[4pt]
            &= \frac{-y\,(1 - p) + (1 - y)\,p}{p\,(1 - p)} \\[4pt]
            &= \CE{\frac{p - y}{p\,(1 - p)}}
            \end{aligned}
            $$
            Suppose that $p = 0.999$, but $y = 0$. Guess: how many times larger is the gradient $dL/dz$ under
            cross-entropy?
            """,
            figure="gradients",
            panels=["gradient"],
            controls=["p"],
            state={"p": 0.999},
            without=["ce"],
            readout=r"""
                $\SE{\text{Squared error}}$: $dL/dz$ = **[[se-gradient]]**

                $\CE{\text{Cross-entropy}}$: $dL/dz$ = **?**
                """,
            guesses=["2 times", "7 times", "500 times"],
        ),
        Step(
            "cancellation",
            "The logarithm cancels the sigmoid's slope",
            rf"""
            Multiply by the sigmoid's slope, as before:
            $$
            \begin{{aligned}}
            \frac{{dL}}{{dz}} &= \CE{{\frac{{p - y}}{{\cancel{{p\,(1 - p)}}}}}} \cdot \cancel{{p\,(1 - p)}} \\[2pt]
            &= \CE{{p - y}}
            \end{{aligned}}
            $$
            Saturation has dropped out. What is left is the miss itself, called the **residual**: the more wrong the
            model, the larger its correction, up to 1. At $p = 0.999$ that is ${tex(CE_GRADIENT / SE_GRADIENT)}$ times
            squared error's. **This is the first reason.**
            """,
            figure="gradients",
            panels=["gradient"],
            controls=["p"],
            state={"p": 0.999},
            readout=r"""
                $dL/dp \cdot dp/dz$ = [[ce-outer]] × [[sigmoid-slope-term]]

                = **[[ce-gradient]]**, or **[[ratio]]** times squared error's
                """,
        ),
        Step(
            "weights",
            "One more link reaches the weight",
            r"""
            Training really moves $w$ and $b$. The slope of $z = wx + b$ in $w$ is $x$. Writing $\partial$ for a slope
            with all else held still:
            $$
            \frac{\partial L}{\partial w} = \frac{dL}{dz} \cdot x = \CE{(p - y)}\,x
            $$
            For $b$ it is just $p - y$. With several features $x_j$, each has its own weight, whose slope is
            $\CE{(p - y)}\,x_j$. **Gradient descent** subtracts each slope, times a small **learning rate**, over and
            over. Press Play to train on one row, with $x = 1$ and $y = 0$.
            """,
            figure="neuron",
            panels=["p"],
            controls=["step"],
            state={"step": 0},
            without=["se", "ahead"],
            readout=r"$p$ = [[ce-p]] so $\CE{(p - y)}\,x$ = **[[ce-gradient]]**",
        ),
        Step(
            "race",
            "From a very wrong start, squared error is slow to wake",
            rf"""
            With learning rate $\alpha$, each step of descent does this, and likewise for $b$. With many rows, it uses
            their mean slope.
            $$
            \text{{new }} w = w - \alpha \cdot \frac{{\partial L}}{{\partial w}}
            $$
            Each loss trains a copy of this one-row model, or **neuron**. Both start sure and wrong, with
            $\alpha = {RATE}$. Press Play. Cross-entropy brings $p$ under 0.5 in {crossing(CROSS_ENTROPY, "bad")} steps.
            Squared error needs {crossing(SQUARED_ERROR, "bad")}, because it must first creep out of saturation.
            """,
            figure="neuron",
            panels=["p", "gradient"],
            controls=["step"],
            state={"step": 0},
            readout=r"""
                $\CE{\text{Cross-entropy}}$: $p$ = **[[ce-p]]**

                $\SE{\text{Squared error}}$: $p$ = **[[se-p]]**
                """,
        ),
        Step(
            "limits",
            "The gap is small unless the sigmoid is saturated",
            f"""
            From a mildly wrong start it is only {crossing(CROSS_ENTROPY, "mild")} steps against
            {crossing(SQUARED_ERROR, "mild")}. A larger learning rate can [narrow the gap](/training?figure=fair-race)
            too.

            So squared error is not always slow. It is slowest when there is most to learn, and cross-entropy needs no
            such luck or tuning to recover. Switch between the two starts.
            """,
            figure="neuron",
            panels=["p"],
            controls=["start"],
            state={"step": STEPS, "start": "mild"},
            readout=r"""
                $\CE{\text{Cross-entropy}}$: $p < 0.5$ from step **[[ce-crossing]]**

                $\SE{\text{Squared error}}$: $p < 0.5$ from step **[[se-crossing]]**
                """,
        ),
        Explore(
            "gradients",
            "Explore: the whole chain",
            "Change the label too. Where is squared error's gradient largest, and is it ever more than half of "
            "cross-entropy's?",
        ),
        Explore("neuron", "One neuron learns under each loss", "Press Reset and Play, from each start."),
    ],
    [
        Question(
            3,
            "The model says $p = 0.999$ and the label is $y = 0$. Why does squared error barely correct it?",
            {
                "It does not notice: its value is small": "It notices: its value is "
                f"${tex(SQUARED_ERROR.value(WRONG, 0))}$, nearly its maximum. What is missing is the gradient.",
                "Its value is large but its gradient is tiny": f"The value is ${tex(SQUARED_ERROR.value(WRONG, 0))}$ "
                f"and the gradient ${tex(SE_GRADIENT)}$, because the sigmoid is saturated.",
                "Its gradient points the wrong way": f"The direction is right. The size, ${tex(SE_GRADIENT)}$, is the "
                "trouble.",
            },
            1,
            "gradients?p=0.999&y=0",
        )
    ],
)
