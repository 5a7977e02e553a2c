from lib import CROSS_ENTROPY, SQUARED_ERROR, logit
from lib.course import Lesson, Question, Section
from lib.figure.formats import tex
from lib.maths.likelihood import shared_cost


def ce(p: float) -> str:
    return tex(CROSS_ENTROPY.from_probability(p, 1))


WRONG = logit(0.999)
RATIO = CROSS_ENTROPY.gradient(WRONG, 0) / SQUARED_ERROR.gradient(WRONG, 0)
COIN, RARE = tex(shared_cost(CROSS_ENTROPY, 0.5, 0.5), 3), tex(shared_cost(CROSS_ENTROPY, 0.05, 0.05))

LESSON = Lesson(
    "Three reasons to train on cross-entropy",
    "The whole argument for log loss over mean squared error on one screen, with common mistakes, a glossary and other "
    "courses' notation.",
    [
        Section(
            "argument",
            "The argument on one screen",
            r"""
            The model gives a probability $p = \sigma(wx + b)$ that the label $y$ is 1.

            | Compare | $\CE{\textbf{Cross-entropy}}$ (log loss) | $\SE{\textbf{Squared error}}$ (MSE) |
            |---|---|---|
            | [The loss](/loss-curves) | $-\ln p$ if $y = 1$, and $-\ln(1 - p)$ if $y = 0$. No ceiling. | $(p - y)^2$. Never over 1. |
            | [1. Its gradient](/gradients) | $p - y$. Largest on the worst mistakes. | $2(p - y)$ $\cdot\, p(1 - p)$. Vanishes on them. |
            | [2. Its shape](/convexity) | Convex, so it has no trap. | Not convex in $w$: it has plateaus, and can have a trap. |
            | [3. What it assumes](/likelihood) | A label is a coin toss. | A label is a noisy measurement. |

            Each reason has its limit.

            1. The gap in speed is large only when the sigmoid is saturated, and tuning can narrow it.
            2. Only some data have a trap. And convex promises neither a bottom nor a formula for it.
            3. Both losses reward the true probability, so either is fine to report.

            There is also a price: cross-entropy never gives up on a row, even [one whose label is wrong](/noisy-labels).
            """,
        ),
        Section(
            "mistakes",
            "Common mistakes",
            rf"""
            - **"Squared error does not notice a confident mistake."** It does: its value is near its maximum. What is
              missing is [the gradient](/gradients?at=squared-error).
            - **"Cross-entropy grows exponentially."** It grows like a logarithm as $p$ nears the wrong end, and like a
              straight line in $z$.
            - **"Any log loss under ${COIN}$ is good."** The number to beat [depends on the base rate](/loss-curves?at=good).
              At 5% it is ${RARE}$.
            - **"Squared error always has a trap."** It always has plateaus. A second valley depends on the data.
            - **"Convex means that there is a formula."** Logistic regression
              [must still iterate](/convexity?figure=closed-form).
            - **"Cross-entropy makes a neural network convex."** The gradient $p - y$ [carries over](/networks).
              Convexity does not.
            """,
        ),
        Section(
            "glossary",
            "Glossary",
            r"""
            | Word | Meaning |
            |---|---|
            | Base rate | The share of rows with $y = 1$. |
            | Brier score | Mean squared error, when it is used to judge probabilities. |
            | Convex | Never above a chord: the straight line between two of its own points. |
            | Cost, $J$ | The mean loss over the rows. |
            | Cross-entropy | Minus the log of the probability given to what happened. Also log loss, binary cross-entropy (BCE), logistic loss or negative log-likelihood. |
            | Decision boundary | Where $z = 0$, so that $p = 0.5$. |
            | Feature, $x$ | Something known about a row, from which we predict. |
            | Gradient | The slope of the loss, in the score or in a weight. |
            | Gradient descent | Subtracting the gradient times the learning rate, step after step. |
            | Label, $y$ | What happened: 1 or 0. |
            | Learning rate, $\alpha$ | What the gradient is multiplied by in each step of descent. |
            | Likelihood | The probability that the model gives to all the labels together. |
            | Local minimum | A point lower than all those around it. It is a trap if there is lower ground elsewhere. |
            | Loss, $L$ | The penalty for one row's prediction. |
            | MSE | Mean squared error: the cost, when the loss is $(p - y)^2$. |
            | Plateau | Nearly flat ground, where gradient descent crawls. |
            | Proper | Lowest, on average, when $p$ is the true probability. |
            | Residual | The miss, $p - y$. |
            | Row | One example in the data: its features and its label. |
            | Saturation | The sigmoid's flatness where $p$ is near 0 or 1. |
            | Score, $z$ | $wx + b$, from the weight $w$ and the bias $b$. Also the logit or log-odds. |
            | Sigmoid, $\sigma$ | $1 / (1 + e^{-z})$. Also the logistic function. |
            """,
        ),
        Section(
            "notation",
            "The same thing in other courses",
            rf"""
            | Here | Elsewhere |
            |---|---|
            | $p$ | $\hat{{y}}$, $h_\theta(x)$, or $a$ for a neuron's activation |
            | $w$ and $b$ | $\theta_1$ and $\theta_0$; or $\beta_1$ and $\beta_0$, the coefficient and the intercept |
            | Labels 0 and 1 | Labels $t = \pm 1$. Cross-entropy is then $\ln(1 + e^{{-tz}})$, which is [the same loss](/other-losses). |
            | $\ln$ | $\log$ usually means the same. $\log_2$ gives [bits](/entropy), and divides every loss by $\ln 2$. |
            | $(p - y)^2$ | $\frac{{1}}{{2}}(p - y)^2$. That halves the gradient, so our ratio of ${tex(RATIO)}$ at $p = 0.999$ becomes ${tex(2 * RATIO)}$. |
            | The mean over rows | The sum. The best $w$ and $b$ are the same. |
            """,
        ),
        Section(
            "reading",
            "Further reading",
            """
            - Michael Nielsen, [*Neural Networks and Deep Learning*](http://neuralnetworksanddeeplearning.com/chap3.html),
              chapter 3. The race between two neurons in lesson 2 is his set-up.
            - Glenn Brier, "Verification of forecasts expressed in terms of probability", *Monthly Weather Review*, 1950.
              Squared error as a way to judge probabilities.
            - Tilmann Gneiting and Adrian Raftery, "Strictly proper scoring rules, prediction, and estimation", *Journal
              of the American Statistical Association*, 2007. The theory of proper losses.
            - Like Hui and Mikhail Belkin, ICLR 2021. They found squared error competitive in deep networks, once the
              squashing function at the output was removed.
            """,
        ),
    ],
    [
        Question(
            2,
            f"For $y = 1$, cross-entropy is ${ce(0.001)}$ at $p = 0.001$. What is it at $p = 0.000001$?",
            {
                "About a thousand times as much": "That would be growth like $1/p$. The logarithm turns a factor into a "
                f"fixed addition: ${ce(0.000001)}$.",
                "Far more still: the loss grows exponentially": "The curve looks explosive near 0, but it is only a "
                f"logarithm: ${ce(0.000001)}$.",
                "Twice as much": f"Each factor of 1,000 adds the same amount, so it comes to ${ce(0.000001)}$.",
            },
            2,
            "loss-curves?p=0.000001",
        )
    ],
)
