from lib.course import Explore, Lesson, Question, Step
from lib.scenes.regions import BIRDS

PROBABILITIES = "$p_A$ = **[[p-a]]**, $p_B$ = **[[p-b]]**\n\nand $p_C$ = **[[p-c]]**"

LESSON = Lesson(
    "With several classes, the gradient is still p − y",
    "Softmax turns one score for each class into probabilities. With cross-entropy its gradient is still p − y, "
    "and with squared error it still saturates.",
    [
        Step(
            "scores",
            "Softmax turns scores into probabilities that sum to 1",
            r"""
Suppose that a returned product has one of three faults, A, B or C, and that this one's is A. The model gives each class
$k$ its own score $z_k$. **Softmax** makes each score positive by raising $e$ to it, and divides by the total:

$$
p_k = \frac{e^{z_k}}{e^{z_A} + e^{z_B} + e^{z_C}}
$$

Raise A's score or B's, and that class takes probability from both of the others.
""",
            figure="softmax",
            panels=["p", "scores"],
            controls=["a", "b"],
            state={"a": 2, "b": 1, "c": -1},
            readout=PROBABILITIES,
        ),
        Step(
            "shift",
            "Only the differences between scores matter",
            r"""
Add the same shift $s$ to every score. That multiplies the top and the bottom of the fraction by $e^s$, which cancels.
Here $\sum_j$ sums over the classes.

$$
\frac{e^{z_k + s}}{\sum_j e^{z_j + s}} = \frac{\cancel{e^s}\,e^{z_k}}{\cancel{e^s} \sum_j e^{z_j}}
$$

Move the slider: the scores move, and the probabilities stay.
""",
            figure="softmax",
            panels=["scores", "p"],
            controls=["shift"],
            state={"a": 2, "b": 1, "c": -1, "shift": 3},
            readout=PROBABILITIES,
        ),
        Step(
            "two-classes",
            "With two classes, softmax is the sigmoid",
            r"""
Two scores have only one difference. Divide the top and the bottom by $e^{z_A}$:

$$
\begin{aligned}
p_A &= \frac{e^{z_A}}{e^{z_A} + e^{z_B}} \\[6pt]
&= \frac{1}{1 + e^{-(z_A - z_B)}} \\[4pt]
&= \sigma(z_A - z_B)
\end{aligned}
$$

So logistic regression has been softmax all along, with one class's score held at 0.
""",
            figure="softmax",
            panels=["p", "scores"],
            controls=["a", "b"],
            state={"classes": "2", "a": 2, "b": 1},
            readout="Softmax: $p_A$ = **[[p-a]]**\n\n" r"$\sigma(z_A - z_B)$ = **[[sigmoid]]**",
        ),
        Step(
            "gradient",
            "Cross-entropy’s gradient is p − y for every class",
            r"""
The true class is A. The label is now **one-hot**: $y_A = 1$, and the other $y_k$ are 0. The loss is still
$-\ln$ of the probability given to what happened.

$$
\begin{aligned}
\CE{L} &= -\ln p_A \\
&= \ln \textstyle\sum_j e^{z_j} - z_A \\[6pt]
\CE{\frac{\partial L}{\partial z_k}} &= \frac{e^{z_k}}{\sum_j e^{z_j}} - y_k \\[4pt]
&= \CE{p_k - y_k}
\end{aligned}
$$

Descent goes against the gradient: it raises A's score, and lowers each rival's in proportion to its probability.
""",
            figure="softmax",
            panels=["gradient", "p"],
            controls=["a", "b"],
            without=["se"],
            readout="$p_A$ = **[[p-a]]**\n\n" r"$\CE{p_A - 1}$ = **[[ce-a]]**",
        ),
        Step(
            "squared-error",
            "Squared error still saturates",
            r"""
Squared error now adds up the squared residuals of all the classes:

$$
\SE{L = \textstyle\sum_k (p_k - y_k)^2}
$$

No logarithm undoes softmax, so the gradient in each score keeps a factor $p_k$. Raise B's score, or lower A's, until
the model is confidently wrong. Cross-entropy's gradient in $z_A$ nears $-1$, while squared error's fades to 0.
""",
            figure="softmax",
            panels=["gradient", "p"],
            controls=["a", "b"],
            state={"a": 0, "b": 1, "c": -1},
            readout=r"$\CE{\text{Cross-entropy}}$’s gradient in $z_A$: **[[ce-a]]**"
            "\n\n"
            r"$\SE{\text{Squared error}}$’s gradient in $z_A$: **[[se-a]]**",
            presets=["Confidently wrong"],
        ),
        Step(
            "one-vs-rest",
            "One-vs-rest fits a separate model for each class",
            f"""
There is another way to handle several classes. **One-vs-rest** fits a yes-or-no logistic regression for each class,
and picks the class with the highest output. On these {len(BIRDS.y)} real penguins of three species, it mostly
agrees with softmax.

Drag the **probe**, a new penguin. Each of the three models gives it a probability. What will the three add up to?
""",
            figure="regions",
            panels=["rest", "softmax"],
            state={"bill": 38, "flipper": 188},
            readout="At the probe, one-vs-rest picks **[[rest-pick]]**\n\nSoftmax picks **[[softmax-pick]]**",
            guesses=["Exactly 1", "At most 1", "It can be under or over 1"],
        ),
        Step(
            "sums",
            "Nothing ties one-vs-rest’s outputs together",
            """
The three models were fitted apart, so their outputs can add up to less than 1, or more. Between the species, all three
can say "not mine". Far from the data, two can both be sure.

Softmax divides by the total, so its outputs always sum to 1. Prefer it when each row has exactly one class and you need
probabilities.
""",
            figure="regions",
            panels=["sum", "rest"],
            readout="One-vs-rest’s outputs sum to **[[rest-sum]]**\n\nSoftmax’s sum to **[[softmax-sum]]**",
            presets=["No model wants it", "Two models want it"],
        ),
        Explore(
            "softmax",
            "Explore softmax",
            "Squared error can even push a wrong class's score up, because spreading a mistake over two classes "
            "shrinks its square. With A true and scores of $-3$, $3$ and $0$, its gradient for C is negative.",
        ),
        Explore(
            "regions",
            "Explore the two models",
            "Drag the probe to where no one-vs-rest model wants the penguin, or to where two do.",
        ),
    ],
    [
        Question(
            9,
            "Three one-vs-rest models each give a probability for the same penguin. What do the three add up to?",
            {
                "Exactly 1": "That is softmax, which divides by the total. These three were fitted apart.",
                "At most 1": "Two of the models can both be sure of the same penguin.",
                "It can be less than 1 or more": "Nothing ties three separate models together.",
            },
            2,
            "multiclass?figure=regions&bill=35&flipper=222",
        )
    ],
)
