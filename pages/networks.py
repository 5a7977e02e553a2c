from lib.course import Explore, Lesson, Question, Section, Step
from lib.figure.formats import percent
from lib.maths.network import UNITS
from lib.scenes.parts.network.held_out import EPOCHS, FEW, HELD_OUT, TRAINING
from lib.scenes.parts.network.shared import DATA, GOAL, SEEDS, STEPS

LESSON = Lesson(
    "In a neural network, p − y carries over and convexity does not",
    "Race cross-entropy and squared error on a small neural network, and see why validation loss can rise while "
    "accuracy holds.",
    [
        Step(
            "hidden-layer",
            "A hidden layer lets the boundary bend",
            rf"""
No line separates these {len(DATA.y)} simulated rows (○ is $y = 0$, ▲ is $y = 1$). So we add a **hidden layer** of
{UNITS} units. Unit $j$ squashes its own score with $\tanh$, an S-shaped curve from $-1$ to $1$. Logistic regression,
with weights $v_j$ and bias $c$, then takes the units as its features:

$$
\begin{{aligned}}
h_j &= \tanh(w_j \cdot x + b_j) \\
z &= \textstyle\sum_j v_j h_j + c \\
p &= \sigma(z)
\end{{aligned}}
$$

Press Play. A deeper colour is a surer prediction.
""",
            figure="network",
            panels=["ce"],
            controls=["step"],
            state={"start": "mild", "step": 0},
            readout="Accuracy, the share of rows right: **[[ce-accuracy]]**",
        ),
        Step(
            "first-layer",
            "Every layer’s gradient begins with the loss’s",
            r"""
The chain rule, here called **backpropagation**, reaches a first-layer weight through $z$ and $h_j$:

$$
\frac{\partial L}{\partial w_j} = \frac{dL}{dz} \cdot v_j \cdot (1 - h_j^2) \cdot x
$$

Only $dL/dz$ depends on the loss. It is still $\CE{p - y}$, or $\SE{2(p - y)\,p(1 - p)}$. A **saturated** start has
large random $v_j$, so $p$ begins near 0 or 1, and squared error's gradient begins many times smaller than
cross-entropy's. From a **mild** start, with small $v_j$, it begins at about half.
""",
            figure="network",
            panels=["gradient"],
            controls=["start", "step"],
            state={"step": 0},
            readout=r"$\CE{\text{Cross-entropy}}$’s gradient: **[[ce-gradient]]**"
            "\n\n"
            r"$\SE{\text{Squared error}}$’s gradient: **[[se-gradient]]**",
        ),
        Step(
            "race",
            "From a saturated start, squared error falls behind",
            f"""
Both losses train the same network, from the same weights and at the same learning rate. Press Play, and watch them
race to the dotted line at {percent(GOAL)} accuracy. Then try the mild start, where the race is closer.

That is one draw of the random starting weights. Over {len(SEEDS)} saturated starts, how often will squared error fail
to reach the line in {STEPS} steps?
""",
            figure="network",
            panels=["accuracy", "se"],
            controls=["step", "start"],
            state={"step": 60},
            readout=r"$\CE{\text{Cross-entropy}}$ [[ce-arrives]]."
            "\n\n"
            r"$\SE{\text{Squared error}}$ [[se-arrives]].",
            guesses=["Never", "Sometimes", "Almost always"],
        ),
        Step(
            "many-seeds",
            "The lasting gap comes from saturation",
            f"""
Each **seed** is another draw of the starting weights. From the saturated start, cross-entropy arrives every time, while
some of squared error's runs fail to arrive in {STEPS} steps.

To be fair, give squared error four times the learning rate. From the mild start it then wins, so that gap was only a
matter of scale. From the saturated start it speeds up, but some runs still fail.
""",
            figure="network",
            panels=["seeds"],
            controls=["start", "boost"],
            state={"view": "seeds"},
            readout=r"$\CE{\text{Cross-entropy}}$: median **[[ce-median]]** steps; **[[ce-late]]** fail"
            "\n\n"
            r"$\SE{\text{Squared error}}$: median **[[se-median]]** steps; **[[se-late]]** fail",
        ),
        Step(
            "not-convex",
            "With a hidden layer, even cross-entropy is not convex",
            r"""
Take a trained network, and flip the sign of every $w_j$, $b_j$ and $v_j$. This mirror image makes the same predictions,
because

$$
(-v_j) \tanh(-a) = v_j \tanh(a)
$$

for any score $a$. Now slide along the straight line between the two. Halfway, all those weights are 0, and the network
ignores $x$. The cost rises above the chord, which a convex cost never does.
""",
            figure="network",
            panels=["cost", "map"],
            controls=["along"],
            state={"view": "chord"},
            without=["se"],
            readout="The cost here: **[[ce-cost]]**\n\nAt both ends: **[[ce-ends]]**",
        ),
        Step(
            "validation-loss",
            "Held-out loss can rise while accuracy holds",
            f"""
Now train with cross-entropy for longer, on only {len(TRAINING.y)} rows. Judge the network on {len(HELD_OUT.y)}
**held-out** rows (also called validation rows), which it never trains on.

Training loss keeps falling. Held-out loss turns and climbs, which is called **overfitting**. Yet from its lowest point
to the end, held-out accuracy barely changes. Which held-out rows cause the rise?
""",
            figure="network",
            panels=["log-loss", "accuracy"],
            controls=["epoch"],
            state={"view": "held-out"},
            readout="Held-out log loss: **[[held-out-log-loss]]**\n\nHeld-out accuracy: **[[held-out-accuracy]]**",
            presets=["Lowest held-out loss", "End of training"],
            guesses=["All of them, a little", "About half of them", "A few of them"],
        ),
        Step(
            "costly-rows",
            "A few mistakes grow confident",
            f"""
Here are the held-out rows, sorted by loss. Go from the lowest held-out loss to the end of training. The {FEW} costliest
rows shoot up, while the average of the rest changes little.

Long training makes the network surer of its answers, the wrong ones included. Accuracy counts a mistake once, however
sure it is. Log loss grows the surer the mistake.
""",
            figure="network",
            panels=["rows", "map"],
            controls=["epoch"],
            state={"view": "held-out"},
            readout=f"The {FEW} costliest hold **[[share]]** of the loss.\n\nThe rest’s mean loss: **[[rest]]**",
            presets=["Lowest held-out loss", "End of training"],
        ),
        Explore("network", "Explore the network", "Choose a view, and try other seeds for the starting weights."),
        Section(
            "in-practice",
            "What this means in practice",
            """
- **Cross-entropy is the safe default behind a sigmoid or softmax.** A careful start or a larger rate can rescue squared
  error, but you have to arrange it. The trouble is the pairing: with the softmax removed, Hui and Belkin (2021) found
  squared error competitive in deep networks.
- **It repairs only the last link.** Hidden units can saturate too, through the factor $1 - h_j^2$, under either loss.
- **If held-out loss rises while accuracy holds, the probabilities have become overconfident.** Stop at the lowest
  held-out loss (early stopping), penalise large weights, or find more rows.
""",
        ),
    ],
    [
        Question(
            15,
            "A network’s held-out (validation) loss has been rising for a while, but its held-out accuracy is steady. "
            "What is the likely cause?",
            {
                "A bug, since loss and accuracy must move together": "They need not. Accuracy sees only which side of "
                "0.5 each $p$ is on, and log loss sees how far.",
                "It is growing surer of the few rows that it gets wrong": "A mistake counts once in accuracy, but "
                "its log loss grows without limit.",
                "Its gradient has vanished": "Then the weights would stop changing, and so would the held-out loss.",
            },
            1,
            f"networks?view=held-out&epoch={EPOCHS}",
        )
    ],
)
