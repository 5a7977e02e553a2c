from lib.course import Explore, Lesson, Question, Section, Step
from lib.scenes.noisy_labels import CLEAN

ROWS, FAR = len(CLEAN.y), 8
WEIGHTS = (
    r"$\CE{\text{Cross-entropy}}$: **[[ce-kept]]** of its clean $w$"
    "\n\n"
    r"$\SE{\text{Squared error}}$: **[[se-kept]]** of its clean $w$"
)

LESSON = Lesson(
    "When a label is wrong, squared error can win",
    "One mislabelled row far from the boundary flattens a cross-entropy fit, while squared error ignores it. "
    "Random wrong labels flatten both.",
    [
        Step(
            "clean",
            "On clean labels, both losses find a similar curve",
            rf"""
Here are {ROWS} simulated rows with one feature $x$, and the curve $p = \sigma(wx + b)$ that each loss fits to them.
The weight $w$ is the curve's steepness.

Real labels are sometimes wrong. Suppose that we add a single row at $x = {FAR}$, far out on the side of the ones, and
label it 0 by mistake. How much of its $w$ will the cross-entropy fit lose?
""",
            figure="noisy-labels",
            panels=["fits"],
            state={"x": -3},
            without=["pointers", "extra-row"],
            readout=r"$\CE{\text{Cross-entropy}}$ fits $w$ = **[[ce-slope]]**"
            "\n\n"
            r"$\SE{\text{Squared error}}$ fits $w$ = **[[se-slope]]**",
            guesses=["About a hundredth", "About a tenth", "About half"],
        ),
        Step(
            "far-row",
            "One wrong label, far out, flattens only cross-entropy’s fit",
            rf"""
With the extra row at $x = {FAR}$, cross-entropy loses about half of its weight, and squared error hardly moves. The
thin lines are the fits without that row.

Drag the row to the left. Near the decision boundary a label of 0 is no surprise, and neither fit minds it much.
""",
            figure="noisy-labels",
            panels=["fits"],
            controls=["x"],
            state={"x": FAR},
            readout=WEIGHTS,
        ),
        Step(
            "cost",
            "Squared error caps one row’s loss",
            r"""
Each dot is one row's share of the cost, and the stem is the extra row's. For its label of 0, the two losses are

$$
\begin{aligned}
\CE{L} &= \CE{-\ln(1 - p)} \\
\SE{L} &= \SE{p^2}
\end{aligned}
$$

As $p$ nears 1, squared error stops at 1, so it can give the row up for a fixed price. Cross-entropy has no ceiling, so
it bends the whole curve to bring $p$ down.
""",
            figure="noisy-labels",
            panels=["cost", "fits"],
            controls=["x"],
            state={"x": FAR},
            readout=r"Its share of $\CE{\text{cross-entropy}}$’s cost: **[[ce-cost]]**"
            "\n\n"
            r"Its share of $\SE{\text{squared error}}$’s cost: **[[se-cost]]**",
        ),
        Step(
            "pull",
            "A fading gradient lets a far row go",
            r"""
A row pulls on the weight by its gradient times its feature:

$$
\begin{aligned}
\CE{\frac{\partial L}{\partial w}} &= \CE{(p - y)}\,x \\[8pt]
\SE{\frac{\partial L}{\partial w}} &= \SE{2(p - y)\,p(1 - p)}\,x
\end{aligned}
$$

Move the row to the right. Under cross-entropy $p - y$ nears 1, so the pull grows with $x$. Under squared error
$p(1 - p)$ fades faster than $x$ grows. That saturation stalled learning in lesson 2. Here it ignores a row that
deserves to be ignored.
""",
            figure="noisy-labels",
            panels=["pull", "fits"],
            controls=["x"],
            state={"x": 2},
            readout=r"Its share of $\CE{\text{cross-entropy}}$’s pull: **[[ce-pull]]**"
            "\n\n"
            r"Its share of $\SE{\text{squared error}}$’s pull: **[[se-pull]]**",
        ),
        Step(
            "random-flips",
            "Random wrong labels flatten both fits",
            """
Squared error is no cure for noise in general. Flip labels at random instead; a cross marks each one. Many of them lie
near the decision boundary, where squared error still has a gradient, so both curves flatten.

A flatter curve is even the honest answer here, because the noisy labels really are harder to predict.
""",
            figure="noisy-labels",
            panels=["fits"],
            controls=["flips"],
            state={"x": -3, "flips": 10},
            without=["pointers", "extra-row"],
            readout=WEIGHTS,
        ),
        Explore(
            "noisy-labels",
            "Try both kinds of wrong label",
            "Drag the extra row, flip labels at random, or do both. Both models are fitted afresh each time.",
        ),
        Section(
            "remedies",
            "What to do about wrong labels",
            """
- **Look at the costliest rows first.** Fix the labels that are wrong, and keep the ones that are only surprising.
- **Tame extreme features** with a logarithm or a cap, since a row's pull grows with $x$.
- **Model the noise** if you know roughly how often labels are wrong, so that $p$ never quite reaches 0 or 1.
- **Use a bounded loss** if the bad labels cannot be found. It is not convex, so start it from the cross-entropy fit.
- **Judge the model on rows that it was not trained on**, with labels that you trust.
""",
        ),
    ],
    [
        Question(
            8,
            "One row, far on the wrong side of the boundary, is mislabelled. Which fit moves more?",
            {
                "Cross-entropy’s": "Its gradient stays near 1, and the pull grows with the distance.",
                "Squared error’s, since squaring magnifies outliers": "That is true in linear regression. Here the "
                "residual is at most 1, and the gradient fades to nothing.",
                "Neither: one row in a hundred cannot matter": "Under cross-entropy one row can, because its pull "
                "grows with its feature.",
            },
            0,
            f"noisy-labels?x={FAR}",
        )
    ],
)
