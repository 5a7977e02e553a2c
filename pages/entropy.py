from lib.course import Explore, Lesson, Question, Step
from lib.figure.formats import tex
from lib.maths.entropy import NATS_IN, cross_entropy, entropy, kl_divergence, perplexity

RATE, SAID = 0.7, 0.4
START = {"q": RATE, "p": SAID}
FLOOR = tex(entropy(RATE), 3)

LESSON = Lesson(
    "Cross-entropy is your average surprise",
    "Why it is called cross-entropy: surprise in bits and nats, the entropy that no model can remove, the KL "
    "divergence, and perplexity.",
    [
        Step(
            "surprise",
            "The loss measures surprise",
            rf"""
            A model gives a warranty claim the probability $p$. The less likely it called what then happens, the more
            surprised it is:
            $$
            \text{{surprise}} = -\ln(\text{{probability}})
            $$
            That is one row's loss, in units called **nats**. With $\log_2$ the units are **bits**: a fair coin's
            result is 1 bit, or ${tex(NATS_IN["bits"], 3)}$ nats. Slide $p$, and switch the unit.
            """,
            figure="entropy",
            panels=["surprise"],
            controls=["p", "unit"],
            state={"p": 0.2},
            readout="""
                If a claim comes: **[[if-claim]]** [[unit]]

                If none comes: **[[if-none]]** [[unit]]
                """,
        ),
        Step(
            "average",
            "Cross-entropy is the average surprise",
            r"""
            Take many products that look alike, so all get the same $p$. A share $q$ of them, the **true rate**, has
            claims. The average surprise is
            $$
            \begin{aligned}
            \CE{H(q, p)} = &-q \ln p \\
            &- (1 - q) \ln(1 - p)
            \end{aligned}
            $$
            An average surprise is called an **entropy**. This one **crosses** two sources: the world's $q$ sets the
            blocks' widths, and the model's $p$ sets their heights.
            """,
            figure="entropy",
            panels=["average"],
            controls=["p", "q"],
            state=START,
            readout=r"""
                [[claims]] × [[if-claim]] + [[others]] × [[if-none]]

                = $\CE{H(q, p)}$ = **[[cross-entropy]]** nats
                """,
        ),
        Step(
            "guess",
            "How low can the average go?",
            f"""
            Suppose that {RATE:.0%} of these products have claims, and the model says $p = {SAID}$. Its average
            surprise is ${tex(cross_entropy(RATE, SAID), 3)}$ nats.

            Now let it learn the true rate exactly, so that $p = {RATE}$. Guess: what is this perfect model's average
            surprise?
            """,
            figure="entropy",
            panels=["average"],
            state=START,
            readout=r"$\CE{H(q, p)}$ = **[[cross-entropy]]** nats at $p$ = [[p]]",
            guesses=["0", "About 0.3 nats", "About 0.6 nats"],
        ),
        Step(
            "floor",
            "Even a perfect model is surprised",
            rf"""
            At $p = q = {RATE}$ it is still ${FLOOR}$ nats, because knowing the rate does not tell you *which* products
            will come back. This floor is the **entropy** of the labels:
            $$
            H(q) = H(q, q)
            $$
            No choice of $p$ gets under it. Only a new feature, which tells these products apart, could. Slide $q$: the
            floor is highest for a coin flip, and 0 when the outcome is certain.
            """,
            figure="entropy",
            panels=["split"],
            controls=["p", "q"],
            state={"q": RATE, "p": RATE},
            without=["kl", "kl-curve"],
            readout=r"""
                $\CE{H(q, p)}$ = **[[cross-entropy]]** nats

                The floor, $H(q)$ = **[[entropy]]** nats
                """,
        ),
        Step(
            "kl",
            "The rest is the model's own fault",
            r"""
            The surprise above the floor is the **Kullback–Leibler (KL) divergence**:
            $$
            \begin{aligned}
            \CE{H(q, p)} &= H(q) + \mathrm{KL}(q \,\|\, p) \\[4pt]
            \mathrm{KL}(q \,\|\, p) &= q \ln \frac{q}{p} \\
            &\quad + (1 - q) \ln \frac{1 - q}{1 - p}
            \end{aligned}
            $$
            It is 0 when $p = q$, and positive otherwise. Slide $p$ towards the star, and only the KL part shrinks. It
            is no distance, though: swapping $p$ and $q$ usually changes it.
            """,
            figure="entropy",
            panels=["split"],
            controls=["p", "q"],
            state=START,
            without=["kl-curve"],
            readout=r"""
                $\CE{H(q, p)}$ = entropy + KL

                **[[cross-entropy]]** = [[entropy]] + **[[kl]]**
                """,
        ),
        Step(
            "same-minimum",
            "Cross-entropy, KL and likelihood pick the same model",
            r"""
            The floor does not depend on $p$. So the KL curve is the cross-entropy curve moved down, and both are
            lowest at $p = q$.

            If $qn$ of $n$ products have claims, their [likelihood](/likelihood) gives the same curve again:
            $$
            \begin{aligned}
            &-\tfrac{1}{n} \ln\!\left[p^{qn} (1 - p)^{n - qn}\right] \\
            &\quad = \CE{H(q, p)}
            \end{aligned}
            $$
            For a single product, $q$ is its label, 0 or 1. Slide $q$ there, and all three are one number.
            """,
            figure="entropy",
            panels=["split"],
            controls=["q", "p"],
            state=START,
            readout=r"""
                $\CE{H(q, p)} = -\frac{1}{n} \ln(\text{likelihood})$ = **[[cross-entropy]]**

                KL = **[[kl]]**
                """,
        ),
        Step(
            "perplexity",
            "Perplexity turns the loss into a number of choices",
            r"""
            Guessing among $k$ equally likely outcomes has a surprise of $\ln k$. Undo the logarithm, and a mean loss in
            nats becomes a number of outcomes, the **perplexity**:
            $$
            \text{perplexity} = e^{\CE{H(q, p)}}
            $$
            It is 1 for a model that is sure and right, and 2 at $p = 0.5$. Language models report it: a perplexity of
            20 is as surprised as a blind pick among 20 words.
            """,
            figure="entropy",
            panels=["split"],
            controls=["p", "q"],
            state={"q": RATE, "p": 0.5},
            without=["kl-curve"],
            readout=r"""
                $\CE{H(q, p)}$ = [[cross-entropy]] nats

                Perplexity = **[[perplexity]]**
                """,
        ),
        Explore(
            "entropy",
            "Explore: the floor and the model's share",
            "The last panel holds $p$ and varies the true rate: the mean loss is a straight line that touches the "
            "entropy at $q = p$. In bits, it is also what an ideal code built on $p$ would spend on each label, on "
            "average over many.",
        ),
    ],
    [
        Question(
            13,
            f"Among products that look alike, {RATE:.0%} have claims. A model gives them all $p = {RATE}$, and its "
            f"cross-entropy stays at ${FLOOR}$ nats. What would more training do?",
            {
                "Bring it towards 0": "A loss of 0 needs a model that knows which products will come back. These all "
                "look alike to it.",
                "Lower it, by raising $p$ towards 1": "The products with no claim would then be a great surprise. At "
                f"$p = 0.9$ the loss is ${tex(cross_entropy(RATE, 0.9), 3)}$, of which "
                f"${tex(kl_divergence(RATE, 0.9), 3)}$ is KL divergence.",
                "Nothing: all of it is entropy": "The KL divergence is already 0. What is left is the labels' own "
                f"uncertainty, a perplexity of ${tex(perplexity(entropy(RATE)), 3)}$.",
            },
            2,
            f"entropy?q={RATE}&p={RATE}",
        )
    ],
)
