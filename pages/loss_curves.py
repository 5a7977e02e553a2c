from lib import CROSS_ENTROPY, SQUARED_ERROR
from lib.course import Explore, Lesson, Question, Step
from lib.figure.formats import tex
from lib.maths.likelihood import shared_cost


def ce(p: float, y: int = 1) -> str:
    return tex(CROSS_ENTROPY.from_probability(p, y))


COIN, RARE = tex(shared_cost(CROSS_ENTROPY, 0.5, 0.5), 3), tex(shared_cost(CROSS_ENTROPY, 0.05, 0.05))

LESSON = Lesson(
    "Cross-entropy has no ceiling; squared error stops at 1",
    "What binary cross-entropy (log loss) makes of a prediction, how it differs from squared error, and what counts "
    "as a good log loss.",
    [
        Step(
            "claim",
            "If the claim comes, the loss is $-\\ln p$",
            r"""
            The model gives a product a probability $p$ of a claim, and the claim comes: $y = 1$. A good loss $L$ is 0
            for $p = 1$, and grows as $p$ falls. Minus the natural logarithm does just that.
            $$
            L = \CE{-\ln p}
            $$
            Slide $p$ from one end to the other.
            """,
            figure="loss-curves",
            panels=["y1"],
            controls=["p"],
            state={"p": 0.5},
            without=["se"],
            readout=r"$\CE{-\ln p}$ = $-\ln$ [[p-term]] = **[[ce1]]**",
        ),
        Step(
            "no-claim",
            "If it does not, the loss is $-\\ln(1 - p)$",
            r"""
            Now suppose that there is no claim: $y = 0$. The model gave that outcome the rest of the probability,
            $1 - p$, so the curve is the mirror image.
            $$
            L = \CE{-\ln(1 - p)}
            $$
            Either way the rule is the same: **the loss is minus the log of the probability given to what happened.**
            Hence the name *log loss*.
            """,
            figure="loss-curves",
            panels=["y0"],
            controls=["p"],
            state={"p": 0.8},
            without=["se"],
            readout=r"$\CE{-\ln(1 - p)}$ = $-\ln$ [[not-p-term]] = **[[ce0]]**",
        ),
        Step(
            "formula",
            "One formula holds both cases",
            r"""
            Use the label as a switch. If $y = 1$, the second term below is multiplied by 0. If $y = 0$, the first is.
            $$
            \CE{L = -y \ln p - (1 - y) \ln(1 - p)}
            $$
            This is **binary cross-entropy**, or BCE: log loss by its other name. It looks like two terms, but only one
            is ever in use.
            """,
            figure="loss-curves",
            panels=["y1", "y0"],
            controls=["p"],
            state={"p": 0.8},
            without=["se"],
            readout=r"""
                If $y = 1$: $L = \CE{-\ln p} - 0$ = **[[ce1]]**

                If $y = 0$: $L = 0 \CE{{} - \ln(1 - p)}$ = **[[ce0]]**
                """,
        ),
        Step(
            "guess",
            "How large a loss should a confident mistake get?",
            rf"""
            The dashed curve is the rival, squared error.
            $$
            \SE{{L = (p - y)^2}}
            $$
            For a claim that was given $p = 0.1$, it is ${tex(SQUARED_ERROR.from_probability(0.1, 1))}$, and
            cross-entropy is ${ce(0.1)}$.

            Now the model says one in a million, and the claim comes. Guess the cross-entropy.
            """,
            figure="loss-curves",
            panels=["y1"],
            controls=["p"],
            state={"p": 0.1},
            readout=r"$\CE{-\ln p}$ = **[[ce1]]** and $\SE{(p - 1)^2}$ = **[[se1]]**",
            guesses=["About 3", "About 15", "About a million"],
        ),
        Step(
            "squared-error",
            "Cross-entropy grows without end; squared error cannot pass 1",
            rf"""
            At $p = 0.000001$ cross-entropy is ${ce(0.000001)}$. Each tenfold drop in $p$ adds the same
            ${ce(0.1)}$, so the growth is slow, but it never stops.

            Squared error has run into its ceiling, because $p$ is never more than 1 away from $y$. To it, one in a
            hundred and one in a million are almost the same mistake.
            """,
            figure="loss-curves",
            panels=["y1"],
            controls=["p"],
            state={"p": 0.000001},
            readout=r"$\CE{-\ln p}$ = **[[ce1]]** and $\SE{(p - 1)^2}$ = **[[se1]]**",
        ),
        Step(
            "cost",
            "The cost is the mean loss over all the rows",
            r"""
            Each of the $n$ products has a loss of its own: $L_i$ for row $i$, drawn as a bar. Their mean is the
            **cost** $J$, which training makes as low as it can.
            $$
            J(w, b) = \frac{1}{n} \sum_{i=1}^{n} L_i
            $$
            Try to lower it by hand. With squared error as the loss, $J$ is the **mean squared error**, or MSE.
            """,
            figure="model",
            panels=["losses", "fit"],
            controls=["w", "b"],
            state={"w": 0.5, "b": 1},
            without=["product", "boundary"],
            presets=["The lowest cost"],
            readout=r"$\CE{J(w, b)}$ = **[[ce]]**",
        ),
        Step(
            "good",
            "A good log loss beats always predicting the base rate",
            rf"""
            Saying $p = 0.5$ every time costs $\ln 2 = {COIN}$. A model that ignores $x$ can do better, by always
            giving the **base rate**: the share of products with a claim. If that is 5%, then 5% of the rows have the
            loss $-\ln 0.05$, and the rest $-\ln 0.95$:
            $$
            \begin{{aligned}}
            &-0.05 \ln 0.05 - 0.95 \ln 0.95 \\
            &\quad = {RARE}
            \end{{aligned}}
            $$
            Slide the base rate. A useful model gets under this curve, which is at ${COIN}$ only when half
            come back.
            """,
            figure="base-rate",
            panels=["beat"],
            controls=["base"],
            state={"base": 0.05},
            readout="With [[share]] claims, the log loss to beat is **[[ce-least]]**",
        ),
        Explore(
            "loss-curves",
            "Explore: both losses, for both labels",
            """
            A large loss does not by itself make a model learn. Training follows the *slope* of the loss, and that is
            the next lesson.
            """,
        ),
    ],
    [
        Question(
            1,
            "The model says $p = 0.9$, and the label is $y = 0$. What is the cross-entropy?",
            {
                rf"$-\ln 0.9 = {ce(0.9)}$": r"That is the loss for $y = 1$. For $y = 0$ it is $-\ln(1 - p)$.",
                rf"$-\ln 0.1 = {ce(0.9, 0)}$": "The loss is minus the log of the probability given to what happened, "
                "here $1 - p$.",
                "0, because $y = 0$ multiplies the logarithm": "$y = 0$ switches one term off, and the other one on.",
            },
            1,
            "loss-curves?p=0.9",
        ),
        Question(
            6,
            "5% of your rows have $y = 1$, and your model's log loss is 0.4. Is that good?",
            {
                f"Yes: it beats ${COIN}$": f"${COIN}$ is the number to beat only when both labels are equally common. "
                f"Always saying $p = 0.05$ costs ${RARE}$.",
                "No: a model with no features does better": f"Always saying $p = 0.05$ costs ${RARE}$. The number to "
                "beat depends on the base rate.",
                "There is no telling without its accuracy": "The base rate is enough: always saying $p = 0.05$ costs "
                f"${RARE}$.",
            },
            1,
            "likelihood?figure=base-rate&base=0.05&shared=0.5",
        ),
    ],
)
