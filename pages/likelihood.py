from lib.course import Explore, Lesson, Question, Step
from lib.scenes.likelihood import DATA
from lib.scenes.resampling import ROWS, SAMPLES

PRODUCT = " × ".join(f"[[own{row}]]" for row in range(len(DATA.y)))

LESSON = Lesson(
    "Cross-entropy is derived, not picked",
    "From the probability of a yes-or-no label to the likelihood, its logarithm and cross-entropy; and from Gaussian "
    "noise to squared error.",
    [
        Step(
            "coin",
            "Each label is the toss of an unfair coin",
            r"""
            The model says that a claim comes with probability $p$, and no claim with $1 - p$. Such a toss is called a
            **Bernoulli** draw. One formula gives $P$, the probability of the label that did occur:
            $$
            P = p^{y} \, (1 - p)^{1 - y}
            $$
            Put in $y = 1$, then $y = 0$, to check. Each bar is the $P$ of one of six constructed products, so
            here a long bar is good. Slide $w$; $b$ stays at 0.
            """,
            figure="likelihood",
            panels=["rows"],
            controls=["w"],
            state={"w": 0.6},
            readout="▲ claim: the bar is $p$, up to the curve\n\n○ no claim: the bar is $1 - p$, the rest",
        ),
        Step(
            "product",
            "The best model makes what happened most probable",
            r"""
            If one product's fate does not affect another's, the probability of all $n$ labels together is found by
            multiplying. It is called the **likelihood**.
            $$
            \text{likelihood} = P_1 \cdot P_2 \cdots P_n
            $$
            Slide $w$ to the peak. Choosing a model this way is **maximum likelihood**. Notice that no loss has been
            mentioned yet.
            """,
            figure="likelihood",
            panels=["product", "rows"],
            controls=["w"],
            readout=f"{PRODUCT}\n\n= **[[product]]**",
        ),
        Step(
            "logarithm",
            "A logarithm turns the multiplying into adding",
            r"""
            The logarithm only ever rises, so it leaves the peak at the same $w$. It also brings each exponent down:
            $$
            \begin{aligned}
            \ln(P_1 \cdots P_n) &= \ln P_1 + \dots + \ln P_n
            \end{aligned}
            $$
            $$
            \begin{aligned}
            \ln P &= \ln\left(p^{y} \, (1 - p)^{1 - y}\right) \\
            &= y \ln p + (1 - y) \ln(1 - p)
            \end{aligned}
            $$
            The sum is the **log-likelihood**. Slide $w$, and check that it peaks on the dotted line.
            """,
            figure="likelihood",
            panels=["log", "product"],
            controls=["w"],
            readout=r"$\ln$ [[product-term]] = **[[log]]**",
        ),
        Step(
            "loss",
            "A minus sign turns it into cross-entropy",
            r"""
            Training looks for a bottom, not a peak, so flip the sign. Each row then adds
            $$
            -\ln P = \CE{-y \ln p - (1 - y) \ln(1 - p)}
            $$
            That is the loss of lesson 1. Divide the sum by $n$, and you have the cost $J$. So **the lowest
            cross-entropy is the highest likelihood**. We assumed only independent coin tosses, and the loss followed.
            """,
            figure="likelihood",
            panels=["sum", "product"],
            controls=["w"],
            readout=rf"$\CE{{J}}$ = [[sum]] / {len(DATA.y)} = **[[mean]]**",
        ),
        Step(
            "gaussian",
            "The same argument leads from a bell curve to squared error",
            r"""
            Suppose instead that $y$ is $p$ plus **noise**: a random error, typically of size $s$. The usual choice is
            the **Gaussian** bell. Area under it is probability, and its height $f$ takes the place of $P$:
            $$
            f = c \, e^{-(y - p)^2 / (2s^2)}
            $$
            $$
            -\ln f = -\ln c + \frac{\SE{(p - y)^2}}{2s^2}
            $$
            The constant $c$ makes the whole area 1. Neither $s$ nor $c$ depends on $p$. So, summed over the rows, the
            lowest squared error is the highest likelihood *for this noise*.
            """,
            figure="noise-model",
            panels=["gaussian"],
            controls=["mean"],
            without=["tails"],
        ),
        Step(
            "wrong-model",
            "But a yes-or-no label is not a noisy measurement",
            """
            The bell suits a length or a temperature. Here it expects labels such as 0.6, and even the shaded ones
            below 0 and above 1. None of those can occur. The coin puts all its probability on 0 and 1.

            **This is the third reason.** Cross-entropy describes how labels really arise, and squared error does not.
            """,
            figure="noise-model",
            panels=["gaussian", "bernoulli"],
            controls=["mean"],
            readout="**[[outside]]** of the bell's area is not even between 0 and 1",
        ),
        Step(
            "steadier",
            "The right description gives a steadier fit",
            f"""
            To see what that buys, we simulate {SAMPLES} **samples**, each of {ROWS} new products, from a model whose
            weight we know. Then we train on each sample with both losses.

            The outlines count where the trained $w$ lands. Both centre near the truth, but squared error's is more
            spread out: it gets less from the same data. The two marks below are one sample. Slide through the others.
            """,
            figure="resampling",
            panels=["slopes"],
            controls=["sample"],
            without=["error-bar"],
            readout=r"""
                $\CE{\text{Cross-entropy}}$: 90% land from [[ce-range]]

                $\SE{\text{Squared error}}$: 90% land from [[se-range]]
                """,
        ),
        Step(
            "limits",
            "Squared error is still an honest measure",
            r"""
            Give every product the same $p$. The mean of their labels is the base rate, $q$. So the slopes
            $dL/dp$ of lesson 2 average to:
            $$
            \CE{\frac{p - q}{p\,(1 - p)}} \quad \text{and} \quad \SE{2(p - q)}
            $$
            Both are 0 at $p = q$, the stars. A loss that is lowest at the true probability is called **proper**. So
            mean squared error is fine to *report*, as the **Brier score**. The three reasons are about what to *train*
            on.
            """,
            figure="base-rate",
            panels=["costs"],
            controls=["shared", "base"],
        ),
        Explore(
            "likelihood",
            "Explore: the peak and the bottom are the same place",
            "Move the bias too, and try to beat **The best fit**.",
        ),
        Explore("noise-model", "What each loss assumes about a label", "A coin toss, or a measurement with noise."),
        Explore(
            "base-rate",
            "Both losses are lowest at the base rate",
            "The same holds within any group of alike rows, so both losses reward the true probability.",
        ),
        Explore(
            "underflow",
            "Why software adds logarithms and never multiplies",
            """
            Every row multiplies the likelihood by a number under 1. Soon the result is smaller than any number that a
            computer can hold, and becomes exactly 0 for good and bad models alike.
            """,
        ),
        Explore(
            "resampling",
            "What the likelihood buys: error bars and a steadier fit",
            """
            The more sharply the summed cross-entropy bends at its bottom, the more firmly the data pin $w$ down. That
            gives a **standard error**: an estimate, from one sample, of how far $w$ would scatter over many. Here we
            draw the many samples, to check it and to compare the two losses.
            """,
        ),
    ],
    [
        Question(
            10,
            "Why may we take the logarithm of the likelihood before looking for the best $w$?",
            {
                "It is a close enough approximation": "Nothing is approximated: the best $w$ is exactly the same.",
                "It changes the best $w$, but for the better": "It changes the heights, but not which is highest.",
                "The logarithm only ever rises, so the peak stays put": "A larger likelihood always has a larger "
                "logarithm.",
            },
            2,
            "likelihood?at=logarithm",
        ),
        Question(
            7,
            "You trained on cross-entropy. Is it sound to report the Brier score, which is mean squared error?",
            {
                "No: the loss you train on is the best one to report": "Training needs useful gradients; a report "
                "needs an honest, readable measure. Those are separate questions.",
                "No: squared error rewards the wrong probabilities": "It does not. Like log loss, it is lowest at the "
                "true probability.",
                "Yes: both are lowest at the true probability": "Both are proper. Squared error's faults show when you "
                "train on it.",
            },
            2,
            "likelihood?figure=base-rate&base=0.7&shared=0.7",
        ),
    ],
)
