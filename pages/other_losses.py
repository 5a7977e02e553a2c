from lib import CROSS_ENTROPY, SQUARED_ERROR, Loss, logit
from lib.course import Explore, Lesson, Question, Section, Step
from lib.figure.formats import tex
from lib.maths.other_losses import ClassWeights, Focal, Hinge, LabelSmoothing
from lib.maths.scorecard import best_probability
from lib.scenes.accuracy import ROWS
from lib.scenes.other_losses import RIVALS, verdicts

RATE = 0.7
BOTH_MEASURES = rf"**[[right]]** of {ROWS} right; mean $\CE{{\text{{cross-entropy}}}}$ **[[cost]]**"
GOOD_FOR = {
    CROSS_ENTROPY: "Training a model whose probabilities you will use",
    SQUARED_ERROR: "Reporting, as the Brier score, and data with a few far-out wrong labels",
    **{rival.make(): rival.good_for for rival in RIVALS},
}


def best(loss: Loss) -> str:
    return tex(best_probability(loss, RATE).item(), 3)


def scorecard_row(loss: Loss) -> str:
    (keeps,), (convex,), (proper,) = verdicts(loss)
    gradient = tex(loss.gradient(logit(0.999), 0), 3)
    cells = [f"**{loss.name.capitalize()}**", f"{keeps}: ${gradient}$", convex, f"{proper}: ${best(loss)}$"]
    return f"| {' | '.join(cells)} |"


SCORECARD = "\n".join(
    [
        "Test 1 gives the gradient at $p = 0.999$ and $y = 0$. Test 3 gives the best $p$ when the true rate is "
        rf"{RATE}. The parameters are $m = {Hinge.wanted:g}$, $\gamma = {Focal.gamma:g}$, "
        rf"$\varepsilon = {LabelSmoothing.smoothing:g}$ and $c = {ClassWeights.weight:g}$.",
        "",
        "| Loss | 1. Keeps its gradient | 2. Convex | 3. Rewards the true rate |",
        "|---|---|---|---|",
        *map(scorecard_row, GOOD_FOR),
        "",
        "Each is still good for something:",
        "",
        *(f"- **{loss.name.capitalize()}.** {use}." for loss, use in GOOD_FOR.items()),
        "",
        "Cross-entropy is not the only loss that can pass: the exponential loss $e^{-tz/2}$ does too. And a gradient "
        "that never fades has a price, which is that [wrong labels keep pulling](/noisy-labels).",
    ]
)

LESSON = Lesson(
    "The other losses each give something up",
    "Why not train on accuracy, absolute error, hinge loss, focal loss, label smoothing or class weights? Three "
    "tests, with cross-entropy beside each.",
    [
        Step(
            "accuracy",
            "Accuracy has no slope to follow",
            f"""
            We want right answers, so why not train on **accuracy**, the share of rows that the model gets right?

            Here are {ROWS} simulated products. Slide the bias $b$. Accuracy jumps when a product crosses the decision
            boundary, and is flat everywhere else. Its tangent never tilts: the gradient is 0, so gradient descent
            cannot move.
            """,
            figure="accuracy",
            panels=["accuracy", "rows"],
            controls=["b"],
            readout=BOTH_MEASURES,
        ),
        Step(
            "margin",
            "A loss is a sloping stand-in for counting mistakes",
            r"""
            Write the label as $t = 2y - 1$, which is $\pm 1$. The **margin** $tz$ is positive when the model is right.
            Since $1 - \sigma(z) = \sigma(-z)$, either label gets the probability $\sigma(tz)$:
            $$
            \begin{aligned}
            \CE{L} &= -\ln \sigma(tz) \\
            &= \CE{\ln(1 + e^{-tz})}
            \end{aligned}
            $$
            So this formula, which many books use, is our cross-entropy. Unlike the count of mistakes, it always
            slopes. Would another slope do? We have three tests.
            """,
            figure="accuracy",
            panels=["margin"],
            controls=["b"],
            state={"b": 0},
            readout=BOTH_MEASURES,
        ),
        Step(
            "gradient",
            "Test 1: a confident mistake should keep its gradient",
            r"""
            Try **absolute error**, which is squared error without the square. For a product with no claim, $y = 0$:
            $$
            \begin{aligned}
            L &= |p - y| = p \\[2pt]
            \frac{dL}{dz} &= p\,(1 - p)
            \end{aligned}
            $$
            Nothing cancels the sigmoid's slope. Slide $z$ to the right: as the model grows more wrong, this gradient
            fades to 0, just as [squared error's does](/gradients). Absolute error fails.
            """,
            figure="other-losses",
            panels=["gradient"],
            controls=["z"],
            state={"loss": "absolute", "z": 2},
            readout=r"""
                $\CE{\text{Cross-entropy}}$: $dL/dz$ = **[[ce-gradient]]**

                Absolute error: $dL/dz$ = **[[other-gradient]]**
                """,
        ),
        Step(
            "convex",
            "Test 2: the loss should be convex",
            r"""
            **Hinge loss** penalises a row until its margin reaches 1:
            $$
            L = \max(0,\ 1 - tz)
            $$
            It never bends down, so it is [convex](/convexity), and it keeps its gradient. Two tests passed.

            Now train it on products that look alike. Guess: if their **true rate**, the share with claims, rises from
            60% to 90%, what happens to the predicted $p = \sigma(z)$?
            """,
            figure="other-losses",
            panels=["loss", "gradient"],
            controls=["z"],
            state={"loss": "hinge", "z": 2},
            readout=r"""
                $\CE{\text{Cross-entropy}}$: $dL/dz$ = **[[ce-gradient]]**

                Hinge loss: $dL/dz$ = **[[other-gradient]]**
                """,
            guesses=["It goes from 0.6 to 0.9", "It rises, but by less", "It does not move"],
        ),
        Step(
            "proper",
            "Test 3: it should reward the true rate",
            rf"""
            Hinge loss's prediction does not move. For any true rate over 50%, the mean hinge loss is lowest at
            $z = 1$, where $p = {best(Hinge())}$. It learns which outcome is likelier, but not how likely.

            Cross-entropy's best $p$ is the true rate itself, which draws the diagonal. A loss that does this is called
            **proper**. Slide the true rate, and compare the two.
            """,
            figure="other-losses",
            panels=["proper"],
            controls=["rate"],
            state={"loss": "hinge", "rate": 0.9},
            readout=r"""
                $\CE{\text{Cross-entropy}}$: best $p$ is **[[ce-best]]**

                Hinge loss: best $p$ is **[[other-best]]**
                """,
        ),
        Step(
            "focal",
            "Focal loss trades true probabilities for focus",
            r"""
            **Focal loss** turns down the rows that the model already gets right, by a power $\gamma$ of the miss:
            $$
            L = |p - y|^{\gamma} \cdot \CE{\text{cross-entropy}}
            $$
            That helps when countless easy rows would drown a few hard ones. But being sure now earns less, so the best
            $p$ sags towards 0.5. Slide $\gamma$ down to 0 to get cross-entropy back.
            """,
            figure="other-losses",
            panels=["proper", "gradient"],
            controls=["gamma", "rate"],
            state={"loss": "focal", "z": -1},
            readout="At a true rate of [[rate]] the best $p$ is **[[other-best]]**",
        ),
        Step(
            "weights",
            "Class weights tilt the probabilities on purpose",
            r"""
            If missing a claim is costly, **class weights** count each claim's loss $c$ times. The first two tests still
            pass. But the model now sees $c$ times the claims, so at a true rate $q$:
            $$
            \text{best } p = \frac{c\,q}{c\,q + 1 - q}
            $$
            Unless $c = 1$, that is not the chance of a claim. To keep true probabilities, train without weights and
            move the threshold for acting instead.
            """,
            figure="other-losses",
            panels=["proper"],
            controls=["weight", "rate"],
            state={"loss": "weights"},
            readout="At a true rate of [[rate]] the best $p$ is **[[other-best]]**",
        ),
        Explore(
            "other-losses",
            "Explore: put each loss through the three tests",
            r"One is new: **label smoothing** trains on targets just short of 0 and 1, by $\varepsilon / 2$. Which "
            "test does it fail? Can any setting of a slider make a loss pass all three?",
        ),
        Section("scorecard", "Of these losses, only cross-entropy passes all three", SCORECARD),
    ],
    [
        Question(
            14,
            f"You count each claim's cross-entropy {ClassWeights.weight:g} times. Among products that look alike, "
            f"{RATE:.0%} have claims. What $p$ does the trained model give them?",
            {
                f"${best(CROSS_ENTROPY)}$, the true rate": "That is the best $p$ without weights. With them, the model "
                "fits a world that has more claims than yours.",
                f"${best(ClassWeights())}$, which is too high": "The odds of a claim are multiplied by the weight. "
                "This can be useful for decisions, but it is no longer the chance of a claim.",
                "1, since claims now outweigh the rest": "A product with no claim would then have an infinite loss. "
                "It is absolute error that goes all the way to 1.",
            },
            1,
            f"other-losses?loss=weights&weight={ClassWeights.weight:g}&rate={RATE}",
        )
    ],
)
