"""The five kinds of problem.

People keep seeds, so a seed's numbers must not change. They depend on each kind's options, on its `least`, and on the
values of its slips, which `drawing` holds apart. Words can change freely.
"""

import math
from collections.abc import Sequence
from typing import Protocol, TypeVar

import numpy as np

from ..data.builtin import FEW_ROWS
from ..figure.controls import steps
from ..figure.formats import bracketed, chosen, exact, number, short
from ..maths.cost import Cost
from ..maths.descent import descend
from ..maths.likelihood import own_probability
from ..maths.losses import CROSS_ENTROPY, SQUARED_ERROR, Loss, sigmoid
from ..maths.softmax import softmax, softmax_cross_entropy
from .markup import table
from .problem import Problem, Slip

Option = TypeVar("Option")


class Pick(Protocol):
    def __call__(self, quantity: str, options: Sequence[Option]) -> Option: ...


def _term(value: float) -> str:
    """A number that follows an operator."""
    return bracketed(number(value))


def _logarithm_slips(loss: float) -> list[Slip]:
    return [
        Slip(loss / math.log(10), "That is the logarithm to base 10. Use the natural logarithm: the ln key, not log."),
        Slip(loss / math.log(2), "That is the loss in bits, with the logarithm to base 2. Use the natural logarithm."),
        Slip(-loss, "Check the sign. The logarithm of a probability is negative, and the loss is minus that."),
    ]


def loss(pick: Pick) -> Problem:
    p, y = pick("p", steps(0.05, 0.95, 0.01)), pick("y", (0, 0, 1))
    answer, own = float(CROSS_ENTROPY.from_probability(p, y)), p if y else 1 - p
    outcome, own_symbol, other_term = ("does", "p", "−ln(1 − p)") if y else ("does not", "1 − p", "−ln p")
    return Problem(
        "A loss",
        f"A model gives a product the probability $p = {exact(p)}$ of a warranty claim. The product {outcome} come "
        f"back, so $y = {y}$. What is this row’s cross-entropy?",
        "Cross-entropy $L$",
        answer,
        [
            f"With $y = {y}$, the probability given to what happened is ${own_symbol} = {number(own)}$.",
            f"Cross-entropy is minus its logarithm: $L = −ln {number(own)} = {number(answer)}$.",
        ],
        [
            Slip(
                float(CROSS_ENTROPY.from_probability(p, 1 - y)),
                f"That is ${other_term}$, the loss when $y = {1 - y}$. This row has $y = {y}$. What probability did "
                "the model give to that?",
            ),
            *_logarithm_slips(answer),
            Slip(
                float(SQUARED_ERROR.from_probability(p, y)),
                "That is the squared error, $(p − y)^{2}$. Cross-entropy takes a logarithm.",
            ),
            Slip(own, "That is the probability given to what happened. One step remains, to turn it into a loss."),
        ],
        "loss-curves",
        {"p": p},
    )


def gradient(pick: Pick) -> Problem:
    y = pick("y", (0, 1))
    z = pick("mistake", steps(0.5, 3, 0.05)) * (-1 if y else 1)
    p, residual = float(sigmoid(z)), float(CROSS_ENTROPY.gradient(z, y))
    answer = float(SQUARED_ERROR.gradient(z, y))
    return Problem(
        "A gradient",
        f"A row with the label $y = {y}$ gets the score $z = {exact(z)}$, and so the probability $p = σ(z)$. What is "
        "the gradient in $z$ of its squared error, $L = (p − y)^{2}$?",
        "Gradient $dL/dz$",
        answer,
        [
            f"The sigmoid gives $p = 1 / (1 + e^{{{exact(-z)}}}) = {number(p)}$.",
            f"The loss’s slope is $dL/dp = 2(p − y) = {number(2 * residual)}$, and the sigmoid’s is "
            f"$dp/dz = p(1 − p) = {number(p * (1 - p))}$.",
            f"The chain rule multiplies them: $dL/dz = {number(answer)}$.",
            f"Cross-entropy’s gradient here is $p − y = {number(residual)}$, which is {short(residual / answer)} "
            "times as large.",
        ],
        [
            Slip(residual, "That is $p − y$, cross-entropy’s gradient. For squared error, nothing cancels."),
            Slip(2 * residual, "That is $dL/dp$. The chain rule also needs the sigmoid’s slope, $dp/dz$."),
            Slip(answer / 2, "A factor is missing. This loss has no ½ in front, so the 2 from the square stays."),
            Slip(-answer, "Check the sign. The residual is $p − y$, and the gradient points uphill."),
            Slip(float(SQUARED_ERROR.value(z, y)), "That is the loss itself. The gradient is its derivative in $z$."),
            Slip(float(SQUARED_ERROR.gradient(-z, y)), "Check the sign in the sigmoid: $σ(z) = 1 / (1 + e^{−z})$."),
        ],
        "gradients",
        {"z": z, "y": y},
    )


def descent_step(pick: Pick) -> Problem:
    w, b = pick("w", steps(-1.5, 1.5, 0.1)), pick("b", (-1.5, -1, -0.5, 0.5, 1, 1.5))
    x, y = pick("x", (-3, -2.5, -2, -1.5, 1.5, 2, 2.5, 3)), pick("y", (0, 1))
    rate = pick("rate", (0.2, 0.25, 0.3, 0.4, 0.5))

    def stepped(loss: Loss, bias: float) -> float:
        cost = Cost(loss, np.array([[x]], dtype=float), np.array([y], dtype=float))
        return float(descend(cost, np.array([w, bias]), rate, 1)[1, 0])

    z, answer = round(w * x + b, 9), stepped(CROSS_ENTROPY, b)
    residual = float(CROSS_ENTROPY.gradient(z, y))
    slope = residual * x
    return Problem(
        "One step of gradient descent",
        f"A model has the weight $w = {exact(w)}$ and the bias $b = {exact(b)}$. It trains on a single row, with "
        f"$x = {exact(x)}$ and $y = {y}$. What is $w$ after one step of gradient descent on cross-entropy, with the "
        f"learning rate $α = {exact(rate)}$?",
        "New weight $w$",
        answer,
        [
            f"The score is $z = wx + b = {chosen(z)}$, so $p = σ(z) = {number(sigmoid(z))}$.",
            f"The gradient in the weight is $∂L/∂w = (p − y) x = {number(residual)} × {_term(x)} = {number(slope)}$.",
            f"The step goes against it: $w − α × ∂L/∂w = {exact(w)} − {exact(rate)} × {_term(slope)} = "
            f"{number(answer)}$.",
        ],
        [
            Slip(w + rate * slope, "That step goes uphill. The residual is $p − y$, and descent subtracts."),
            Slip(w - rate * residual, "That uses $dL/dz$. The gradient in $w$ has one more factor, $∂z/∂w$."),
            Slip(w - slope, "That subtracts the whole gradient. Scale it by the learning rate first."),
            Slip(slope, "That is the gradient $∂L/∂w$. Now use it to take the step."),
            Slip(stepped(SQUARED_ERROR, b), "That is a step on squared error. For cross-entropy, $p(1 − p)$ cancels."),
            Slip(w - rate * (z - y) * x, "That uses the score $z$ in place of $p$. Put it through the sigmoid first."),
        ],
        "one-step",
        {"w0": w, "b0": b, "input": x, "alpha": rate, "target": y},
        least=0.3,
    )


def likelihood(pick: Pick) -> Problem:
    w, b = pick("w", steps(0.2, 1.2, 0.05)), pick("b", steps(-1, 1, 0.05))
    rows = FEW_ROWS.rows(np.argsort(FEW_ROWS.x))
    z, y = w * rows.x + b, rows.y
    p, own = sigmoid(z), own_probability(z, y)
    answer, total = float(own.prod()), float(CROSS_ENTROPY.value(z, y).sum())
    return Problem(
        "A likelihood",
        f"A model gives {len(y)} independent rows these probabilities that $y = 1$. What is the likelihood of their "
        "labels?" + table({"$p$": [f"{each:.4f}" for each in p], "$y$": [exact(each) for each in y]}),
        "Likelihood",
        answer,
        [
            "Each row contributes the probability of its own label: $p$ if $y = 1$, and $1 − p$ if $y = 0$.",
            f"The rows are independent, so these multiply: ${' × '.join(f'{each:.4f}' for each in own)} ≈ "
            f"{short(answer)}$.",
            f"Minus its logarithm, {short(total)}, is the sum of the rows’ cross-entropies.",
        ],
        [
            Slip(float(p.prod()), "That multiplies every $p$. What probability did a row with $y = 0$ give its label?"),
            Slip(float((1 - own).prod()), "The labels are the wrong way round: $p$ is the probability that $y = 1$."),
            Slip(float(p[y == 1].prod()), "That leaves out the rows with $y = 0$. Their labels count too."),
            Slip(float(own.sum()), "That adds the probabilities. For independent rows, they multiply."),
            Slip(-total, "That is the log-likelihood. The likelihood itself is a probability."),
            Slip(total, "That is minus the log-likelihood. The likelihood itself is a probability."),
        ],
        "likelihood",
        {"w": w, "b": b},
    )


def softmax_loss(pick: Pick) -> Problem:
    scores, true = {name: pick(name, steps(-2, 3, 0.5)) for name in "abc"}, pick("true", "abc")
    z, index, called = np.array(list(scores.values())), "abc".index(true), true.upper()
    answer, p, powers = float(softmax_cross_entropy(z, index)), float(softmax(z)[index]), np.exp(z)
    return Problem(
        "A softmax",
        f"A model gives the classes A, B and C the scores ${exact(z[0])}$, ${exact(z[1])}$ and ${exact(z[2])}$. The "
        f"true class is {called}. What is the cross-entropy of their softmax?",
        "Cross-entropy $L$",
        answer,
        [
            f"Exponentiate the scores and add: ${' + '.join(f'e^{{{exact(each)}}}' for each in z)} = "
            f"{' + '.join(number(each) for each in powers)} = {number(powers.sum())}$.",
            f"Class {called}’s share is $p = {number(powers[index])} / {number(powers.sum())} = {number(p)}$.",
            f"The loss is $L = −ln p = {number(answer)}$.",
        ],
        [
            Slip(p, f"That is class {called}’s probability. One step remains, to turn it into a loss."),
            *_logarithm_slips(answer),
            Slip(
                float(CROSS_ENTROPY.value(z[index], 1)),
                f"That is the loss from a sigmoid of class {called}’s score alone. Softmax compares all three scores.",
            ),
            Slip(
                float(softmax_cross_entropy(z, [[0], [1], [2]]).sum()),
                "That adds $−ln p$ over all three classes. Only the true class’s term counts.",
            ),
        ],
        "softmax",
        {**scores, "true": true},
        least=0.05,
    )


KINDS = {"loss": loss, "gradient": gradient, "step": descent_step, "likelihood": likelihood, "softmax": softmax_loss}
"""By the name that goes into the hash. New kinds are added at the end."""
