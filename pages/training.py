from lib.course import Explore, Lesson, Question, Step
from lib.data.builtin import warranty
from lib.figure.formats import exact
from lib.scenes import fair_race
from lib.scenes.parts.race import RATE, STEPS

LARGE_RATE = 30

LESSON = Lesson(
    "Under squared error, the worst misses hardly pull",
    "Watch gradient descent train logistic regression one step at a time, and see each row's part in the step under "
    "cross-entropy and under squared error.",
    [
        Step(
            "start",
            "With two features, the decision boundary is a line",
            rf"""
            Here are {len(warranty().y)} simulated products, and a ▲ came back with a warranty claim. Each has two
            features: hours of use $x_1$ and running heat $x_2$, both **standardised** to mean 0 and standard deviation
            1.
            $$
            z = w_1 x_1 + w_2 x_2 + b
            $$
            The line is where $z = 0$. Each side is shaded for the label that it predicts, more deeply where the model
            is surer. Before training it has them backwards. Press Play.
            """,
            figure="training",
            panels=["ce"],
            controls=["step"],
            state={"step": 0, "yardstick": "accuracy"},
            without=["arrows", "row", "pointers"],
            readout="Accuracy, the share of rows right: **[[ce-metric]]**",
        ),
        Step(
            "pull",
            "Every row pulls on the weights",
            r"""
            A row's **pull** on the weight $w_j$ is the gradient of its own loss. Under cross-entropy, that is its
            residual times its feature:
            $$
            \frac{\partial L}{\partial w_j} = \frac{dL}{dz}\, x_j = (\CE{p - y})\, x_j
            $$
            Descent goes against the gradient, so each arrow is minus the pull: the way that its row moves $(w_1, w_2)$.
            The rows themselves stay put. The worst misses have the longest arrows. Point at any row.
            """,
            figure="training",
            panels=["ce"],
            controls=["row"],
            state={"step": 0},
            readout=r"""
                [[row-name]] has $p$ = **[[ce-p]]**

                Pull on $w_1$: [[ce-gradient]] × [[x1]] = **[[ce-pull]]**
                """,
        ),
        Step(
            "update",
            "One step subtracts the mean pull",
            r"""
            Average the pulls of all $n$ rows, scale by the learning rate $\alpha$, and subtract. That gives the
            next $w_j$:
            $$
            w_j - \alpha \cdot \frac{1}{n} \sum_{\text{rows}} (\CE{p - y})\, x_j
            $$
            The bias does the same, with a feature of 1. Linear regression's step has this form too. Take a few steps,
            and watch the arrows shrink as rows come right.

            Next we train on squared error, from step 0. Which rows will pull hardest?
            """,
            figure="training",
            panels=["ce"],
            controls=["step"],
            state={"step": 0},
            without=["row", "pointers"],
            readout=r"Next $w_1$ = **[[ce-update]]**",
            guesses=["The worst misses, as before", "Rows near the boundary", "All of them about equally"],
        ),
        Step(
            "faint",
            "Under squared error, a confident row hardly pulls",
            r"""
            Squared error's pull has one more factor, the sigmoid's slope:
            $$
            \frac{\partial L}{\partial w_j} = \SE{2 (p - y)\, p(1 - p)}\, x_j
            $$
            That slope is nearly 0 wherever the model is sure, right or wrong. So at step 0 only the rows near the
            boundary have arrows, and short ones. The worst misses have the most to teach, but their arrows are too
            short to draw. Press Play: the line is slow to turn.
            """,
            figure="training",
            panels=["se", "ce"],
            controls=["step", "row"],
            state={"step": 0},
            readout=r"""
                [[row-name]] pulls on $w_1$ by

                $\SE{\text{squared error}}$ **[[se-pull]]**, $\CE{\text{cross-entropy}}$ **[[ce-pull]]**
                """,
        ),
        Step(
            "race",
            "From a very wrong start, cross-entropy learns sooner",
            rf"""
            The two losses have different units, so we judge both runs by one **metric** at a time. Log loss is one
            run's own cost, and the **Brier score** (mean squared error) is the other's. Check both, and accuracy.

            The level line is the **base-rate model**, which ignores the features. Cross-entropy passes it first by
            every metric, even squared error's own. By step {STEPS}, the two runs are close.
            """,
            figure="training",
            panels=["curves"],
            controls=["step", "yardstick"],
            state={"step": 40},
        ),
        Step(
            "rate",
            "Too large a learning rate overshoots, even on a convex cost",
            rf"""
            So far the rate has been $\alpha = {exact(RATE)}$. At $\alpha = {LARGE_RATE}$, cross-entropy's steps jump
            across the valley and often land higher than they began. That is **overshooting**.

            Squared error's gradients are smaller, so at that rate it has **converged**: it has settled at its best fit.
            Raise the rate further, and it overshoots too. Can you find a rate at which both converge?
            """,
            figure="training",
            panels=["curves"],
            controls=["rate"],
            state={"step": STEPS, "rate": LARGE_RATE},
            readout=r"""
                $\CE{\text{Cross-entropy}}$: **[[ce-ending]]**

                $\SE{\text{Squared error}}$: **[[se-ending]]**
                """,
        ),
        Explore(
            "training",
            "Explore the race",
            """
            Try the mildly wrong start, where the gap is far smaller. The **Penguins** are real measurements. On the
            **Separable** rows a line can get every row right, so there is no best fit to converge to.
            """,
        ),
        Explore(
            "fair-race",
            "Is the race fair?",
            f"""
            Squared error's gradient is at most half of cross-entropy's, so perhaps it only needs larger steps. With
            plain descent it passes the base-rate model {fair_race.ORIGINAL_GAP} steps later at learning rate
            {exact(RATE)}, but only {fair_race.LARGER_RATE_GAP} later at {exact(fair_race.LARGER_RATE)}. **Adam**
            divides each gradient by its own recent size, so that a faint one counts too. Its gap is
            {fair_race.ADAM_GAP} steps at {exact(RATE)}, and {fair_race.SMALLER_RATE_ADAM_GAP} at
            {exact(fair_race.SMALLER_RATE)}. Either can win back the time, but neither removes a trap.
            """,
        ),
        Explore(
            "one-step",
            "One step, by hand",
            r"""
            Take a single row. The tangent's slope is the gradient $\partial L / \partial w$, and a step moves $w$
            against it, by the learning rate $\alpha$ times that slope. Both losses start from the same $w$.
            """,
        ),
    ],
    [
        Question(
            12,
            "You train logistic regression on cross-entropy by plain gradient descent, using every row in each step. "
            "The cost jumps up and down. Why?",
            {
                "It is hopping between local minima": "The cost is convex, so it has only one valley. The steps are "
                "crossing from one side of it to the other.",
                "The learning rate is too large": "A small enough step against the gradient always lowers the cost. "
                "These steps overshoot.",
                "The rows pull in different directions": "They do, but each step follows their mean pull, which points "
                "downhill. Only too long a step can raise the cost.",
            },
            1,
            f"training?rate={LARGE_RATE}&step={STEPS}",
        ),
    ],
)
