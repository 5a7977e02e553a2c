from lib.course import Explore, Lesson, Question, Step
from lib.figure.formats import exact
from lib.scenes.one_weight import BIAS, DATA
from lib.scenes.parts.convexity import basins
from lib.scenes.valley_floor import WRITTEN_OFF

ROWS = len(DATA.y)
WRONG_W, WRONG_B = -2, 3
WRONG_START = f"$w = {WRONG_W}$, $b = {WRONG_B}$"
BOTH_ENDINGS = r"""
    $\SE{\text{Squared error}}$: **[[se-fate]]**

    $\CE{\text{Cross-entropy}}$: **[[ce-fate]]**
    """

LESSON = Lesson(
    "Cross-entropy has one valley; squared error can have a trap",
    "Cross-entropy makes logistic regression convex, so gradient descent cannot settle in the wrong valley. "
    "Squared error does not.",
    [
        Step(
            "chord",
            "A convex cost never rises above a chord",
            rf"""
            Take {ROWS} products, constructed for this lesson, and hold the bias at $b = {exact(BIAS)}$. The cost $J$ is
            then a curve over the weight $w$.

            A **chord** is a straight line between two points on it. A curve is **convex** if it never rises above any
            chord, like a bowl. Move A and B, and try to find a chord that cross-entropy rises above.
            """,
            figure="one-weight",
            panels=["ce", "fits"],
            controls=["weight-a", "weight-b"],
            readout=r"$\CE{\text{The cost}}$ **[[ce-verdict]]**.",
        ),
        Step(
            "proof",
            "One row's cross-entropy bends upward everywhere",
            r"""
            A curve whose second derivative is never negative bends only upward, so it is convex. Take one row. From
            lesson 2, its loss has the slope $p - y$, and $y$ is a constant:
            $$
            \begin{aligned}
            \frac{d^2 L}{dz^2} &= \frac{d}{dz}(\CE{p - y}) = \frac{dp}{dz} \\
            &= \CE{p(1 - p)}
            \end{aligned}
            $$
            Both $p$ and $1 - p$ are positive, so this is too. Slide $z$, and try the other label.
            """,
            figure="curvature",
            panels=["loss", "curvature"],
            controls=["score", "label"],
            readout=r"""
                Slope: $\CE{p - y}$ = **[[slope]]**

                Second derivative: $\CE{p(1 - p)}$ = **[[curvature]]**
                """,
        ),
        Step(
            "one-valley",
            "So the cost is convex, whatever the data",
            r"""
            Each derivative in $w$ brings a factor $x$, by the chain rule:
            $$
            \frac{\partial^2 L}{\partial w^2} = \CE{p(1 - p)} \, x^2
            $$
            That is never negative, so neither is its mean, the second derivative of $J$. If $w$ and $b$ move together
            in a straight line, $z$ changes at some steady rate $k$, and $k^2$ just replaces $x^2$.

            So $J$ cannot have two valleys: the hill between them would rise above a chord.
            """,
            figure="one-weight",
            panels=["ce"],
            controls=["weight-a", "weight-b"],
            readout=r"$\CE{\text{The cost}}$ **[[ce-verdict]]**.",
        ),
        Step(
            "hill",
            "Behind a sigmoid, squared error is not convex",
            rf"""
            Squared error is a bowl in $p$, but training moves $z$, behind the sigmoid. As a row gets more wrong, its
            loss [levels off](/gradients?at=slope&z=4) under 1, and to level off it must bend downward.

            On our {ROWS} products, that gives the cost two valleys. A chord from one to the other passes under the hill
            between them, and one such chord is enough: this cost is **not convex**.
            """,
            figure="one-weight",
            panels=["se", "fits"],
            controls=["weight-a", "weight-b"],
            state={"weight-a": -3.15, "weight-b": 0.9},
            readout=r"$\SE{\text{The cost}}$ **[[se-verdict]]**.",
        ),
        Step(
            "map",
            "Free the bias, and the curve becomes a map",
            rf"""
            Each point is now a model $(w, b)$, and contours join equal costs. Stronger colour is lower, so
            the pale ridge near $w = -1$ is squared error's hill. The line is gradient descent from the ring, which you
            can drag. From near zero it **converges**, or settles, at the lowest point: the **best fit**.

            Next we start at {WRONG_START}, beyond the hill. With $b$ free, where will squared error end?
            """,
            figure="convexity",
            panels=["se", "ce"],
            state={"view": "descent", "w": 0.2, "b": 0},
            without=["trap"],
            readout=BOTH_ENDINGS,
            guesses=["At the best fit, by going round the hill", "At a worse fit, for good", "It will never settle"],
        ),
        Step(
            "trap",
            "Squared error can trap gradient descent",
            rf"""
            From {WRONG_START}, descent on squared error settles in the higher valley, for good. Every small move from
            there goes uphill: a **local minimum**. When another model costs less, we call it a **trap**.

            The trapped model says that more use means *fewer* claims. It gives up on the least used products, whose
            losses stop at 1. Convex cross-entropy has no trap. **This is the second reason.**
            """,
            figure="convexity",
            panels=["se", "fits"],
            state={"view": "descent", "w": WRONG_W, "b": WRONG_B},
            readout=r"""
                $\SE{\text{Squared error}}$: **[[se-fate]]**

                Rows right: $\SE{\text{squared error}}$ **[[se-right]]**, $\CE{\text{cross-entropy}}$
                **[[ce-right]]**
                """,
        ),
        Step(
            "basins",
            "With squared error, the start can decide the result",
            rf"""
            Every start is now marked by where {basins.STEPS:,} steps take it. The starts that lead to one minimum are
            its **basin**. The trap's (hatched) is about half of this map. Under cross-entropy every start reaches
            the best fit.

            Dotted starts have not arrived yet. Drag the ring to the top right corner to find a **plateau**: ground so
            flat that descent all but stops, with no minimum near.
            """,
            figure="convexity",
            panels=["se", "ce"],
            state={"view": "basins"},
            readout=r"""
                $\SE{\text{This start}}$: **[[se-fate]]**

                Starts trapped: $\SE{\text{squared error}}$ **[[se-trap]]**, $\CE{\text{cross-entropy}}$ **[[ce-trap]]**
                """,
        ),
        Step(
            "limits",
            "Convex rules out a trap, but does not promise a bottom",
            rf"""
            Squared error has a trap only on some data: our {ROWS} products were built to have one.

            And a convex cost can fall for ever. This map is of new, **separable** rows: one boundary gets them all
            right. A steeper sigmoid then always costs less, so under either loss $w$ never stops growing. The usual
            remedy is to add a penalty on large weights to the cost.
            """,
            figure="convexity",
            panels=["ce", "fits"],
            state={"view": "descent", "data": "separable", "w": -2, "b": 3},
            readout=r"$\CE{\text{Cross-entropy}}$: **[[ce-fate]]**",
        ),
        Step(
            "formula",
            "Convex does not mean that a formula gives the answer",
            r"""
            At the bottom of the cost its slope is 0. Adding up the rows' slopes in $w$, that says:
            $$
            \sum_{\text{rows}} \CE{\bigl(\sigma(wx + b) - y\bigr)}\, x = 0
            $$
            **Linear regression**, which fits the line $wx + b$ by squared error, has this equation without the
            $\sigma$. Algebra solves that at once: a **closed form**. With $\sigma$ there is none, so we take steps.
            Slide through them. **Newton's method** needs fewer, because it also uses the second derivative.
            """,
            figure="closed-form",
            panels=["gradient"],
            controls=["iteration"],
        ),
        Explore(
            "convexity",
            "Explore both costs",
            """
            Each loss has its own units, so compare costs only within one map. Contours are spaced unevenly; **3-D** has
            true heights. Under **Edit the data**, drag the rightmost ▲ of Two valleys further right, and the trap goes.
            **O-rings** is real data, on damage to the space shuttle's seals against temperature.
            """,
        ),
        Explore(
            "valley-floor",
            "A trap in real data: the space shuttle's O-rings",
            f"""
            Choose **O-rings** above, and squared error's minimum looks like the bottom of its only valley. But follow
            the valley's floor to the left, over a barrier too low for the map to show, and the cost falls further.
            Squared error prefers a **hard threshold**, a sigmoid so steep that $p$ is only ever 0 or 1. That calls
            damage impossible on {WRITTEN_OFF} launches that had it.
            """,
        ),
        Explore(
            "closed-form",
            "Three ways to the bottom",
            """
            Linear regression's closed form is called the **normal equation**. For logistic regression, convexity
            promises only that small enough steps downhill lead to the best fit, if there is one. Statistics software
            gets there by Newton's method.
            """,
        ),
    ],
    [
        Question(
            4,
            "Descent on squared error has all but stopped. What can you conclude?",
            {
                "It has found the best fit": "It may be in a trap, or on a plateau.",
                "It is at a minimum, though perhaps a local one": "Not even that: on a plateau the gradient is tiny "
                "with no minimum near.",
                "Only that the ground there is nearly flat": "The best fit, a trap and a plateau all look alike from "
                "the gradient alone.",
            },
            2,
            "convexity?w=3&b=4.8",
        ),
        Question(
            5,
            "Logistic regression's cost is convex. What follows?",
            {
                "No local minimum is worse than the best": "That is the whole promise. Finding the best still takes "
                "many steps.",
                "A formula gives the best weights": "Linear regression has one, because its gradient is linear. With a "
                "sigmoid inside, you must take steps.",
                "Descent converges at any learning rate": "Too large a step overshoots, even in a single valley.",
            },
            0,
            "convexity?figure=closed-form",
        ),
    ],
)
