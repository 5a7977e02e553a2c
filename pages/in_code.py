from lib import CROSS_ENTROPY, sigmoid
from lib.course import Explore, Lesson, Question, Section, Step
from lib.figure.formats import number, short, tex
from lib.maths.precision import EPSILON, rounding_point

ROUNDS_AT = {dtype: short(rounding_point(dtype, 1)) for dtype in ("float16", "float32", "float64")}

LESSON = Lesson(
    "In code, compute the loss from the logit",
    "Why cross-entropy comes out as NaN, why clipping is a poor cure, and the right call in NumPy, scikit-learn, "
    "PyTorch and Keras.",
    [
        Step(
            "rounding",
            "In a computer, the sigmoid reaches exactly 1",
            f"""
On paper $p$ never reaches 1. But a computer keeps only so many digits, so $1 - p$ drops to exactly 0 once the
**logit** (our score $z$) passes about {ROUNDS_AT["float32"]} in float32, the usual type for neural networks.
Float16 lasts to {ROUNDS_AT["float16"]}, and float64 to {ROUNDS_AT["float64"]}.

Suppose that $p$ is exactly 1 and the label is 1: a perfect prediction. What will lesson 1's **textbook** formula give?
""",
            figure="precision",
            panels=["gap"],
            controls=["z", "type"],
            state={"z": 10},
            readout="On paper, $1 - p$ = **[[exact-gap]]**\n\nIn the computer, $1 - p$ = **[[gap]]**",
            guesses=["0", "Infinity", "Not a number"],
        ),
        Step(
            "nan",
            "Once $p$ rounds to 1, the textbook formula fails",
            r"""
The computer works out both terms, even the one that the label switches off.

$$
\begin{aligned}
L &= -y \ln p - (1 - y) \ln(1 - p) \\
&\text{With } y = 1 \text{ and } p = 1: \\
L &= -1 \cdot 0 - 0 \cdot (-\infty)
\end{aligned}
$$

Zero times infinity is **NaN**, "not a number", and one NaN spreads to the mean and to every weight. With $y = 0$ the
loss is infinite instead. Shading marks where $p$ has rounded to 1.
""",
            figure="precision",
            panels=["loss"],
            controls=["z", "y"],
            state={"y": "1"},
            without=["clipped", "logits"],
            readout="Textbook loss: **[[textbook-loss]]**\n\nIts gradient: **[[textbook-gradient]]**",
        ),
        Step(
            "clipping",
            "Clipping hides the NaN, and caps the loss",
            rf"""
A common patch is to **clip** $p$: keep it at least $\varepsilon = {tex(EPSILON)}$ away from 0 and 1 before taking
logarithms.

$$
\varepsilon \le p \le 1 - \varepsilon
$$

The label here is 0, so a large $z$ is a confident mistake. In float32 and float64 the loss is now always finite, but
past a point every mistake has the same loss. In float16, $1 - \varepsilon$ itself rounds to 1, so the infinity is
back.
""",
            figure="precision",
            panels=["loss"],
            controls=["z", "type"],
            state={"z": 25},
            without=["logits"],
            readout="Textbook loss: **[[textbook-loss]]**\n\nClipped loss: **[[clipped-loss]]**",
        ),
        Step(
            "no-gradient",
            "A capped loss has no gradient",
            """
Where the clipped loss is flat, its slope is 0. Libraries such as PyTorch differentiate the code just as you wrote it,
so they find that 0.

Slide $z$ to the right, into the shading. The worst mistakes now teach the model nothing.
That is the very fault for which we gave up squared error.
""",
            figure="precision",
            panels=["gradient", "loss"],
            controls=["z"],
            state={"z": 10},
            without=["logits", "textbook"],
            readout="Clipped loss: **[[clipped-loss]]**\n\nIts gradient: **[[clipped-gradient]]**",
        ),
        Step(
            "from-logits",
            "Computed from the logit, the loss needs no patch",
            r"""
Skip $p$ altogether. Put $\ln p = z - \ln(1 + e^z)$ and $\ln(1 - p) = -\ln(1 + e^z)$ into the loss. Then, if
$z$ is positive, take a factor $e^z$ out of the logarithm:

$$
\begin{aligned}
\CE{L} &= \ln(1 + e^z) - yz \\
&= \max(z, 0) - yz \\
&\quad + \ln(1 + e^{-|z|})
\end{aligned}
$$

Now the exponential is at most 1, and no logarithm sees a 0. The loss stays finite in every type, and keeps its gradient
$\CE{p - y}$.
""",
            figure="precision",
            panels=["loss", "gradient"],
            controls=["z", "type"],
            state={"z": 25},
            without=["textbook"],
            readout="Loss from logits: **[[logits-loss]]**\n\nIts gradient: **[[logits-gradient]]**",
        ),
        Step(
            "twice",
            "A second sigmoid brings the vanishing gradient back",
            rf"""
A loss that takes logits has the sigmoid built in. If your model also ends in one, it is applied twice, and no error
tells you so. That confines $p$ to a narrow range:

$$
{number(sigmoid(0))} < \sigma(\sigma(z)) < {number(sigmoid(1))}
$$

The loss then cannot fall below
{short(CROSS_ENTROPY.value(0, 0))} for $y = 0$, or {short(CROSS_ENTROPY.value(1, 1))} for $y = 1$. And nothing cancels
the inner sigmoid's slope, so a confident mistake gets almost no gradient.
""",
            figure="precision",
            panels=["gradient", "loss"],
            controls=["z", "sigmoid"],
            state={"z": 12, "sigmoid": "twice"},
            without=["textbook", "clipped"],
            readout="Loss: **[[logits-loss]]**\n\nGradient: **[[logits-gradient]]**",
        ),
        Explore(
            "precision",
            "Explore the three formulas",
            "Each formula is computed in the type that you choose, with every operation rounded to it.",
        ),
        Section(
            "numpy",
            "From scratch in NumPy",
            """
Each program below fits the same six made-up rows, and finds the same weight and bias. Here `np.logaddexp(0, z)` is
$\\ln(1 + e^z)$, computed safely.

```python
import numpy as np

X = np.array([[-2.0], [-1], [0], [1], [2], [3]])
y = np.array([0.0, 0, 1, 0, 1, 1])

w, b, rate = np.zeros(X.shape[1]), 0.0, 0.5
for step in range(500):
    z = X @ w + b
    loss = np.mean(np.logaddexp(0, z) - y * z)
    p = np.exp(-np.logaddexp(0, -z))  # the sigmoid
    w -= rate * X.T @ (p - y) / len(y)
    b -= rate * np.mean(p - y)

print(w[0], b, loss)
```
""",
        ),
        Section(
            "scikit-learn",
            "scikit-learn",
            """
`LogisticRegression` minimises cross-entropy plus a penalty on large weights. The penalty is on by default, and often
useful. `C=np.inf` turns it off. Give `log_loss` probabilities, not predicted labels.

```python
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

X = np.array([[-2.0], [-1], [0], [1], [2], [3]])
y = np.array([0, 0, 1, 0, 1, 1])

model = LogisticRegression(C=np.inf).fit(X, y)
loss = log_loss(y, model.predict_proba(X))

print(model.coef_[0, 0], model.intercept_[0], loss)
```
""",
        ),
        Section(
            "pytorch",
            "PyTorch",
            """
Use `BCEWithLogitsLoss` (BCE is binary cross-entropy), and end the model without a sigmoid. For several classes,
`CrossEntropyLoss` also takes logits, so leave out the softmax.

```python
import torch

X = torch.tensor([[-2.0], [-1], [0], [1], [2], [3]])
y = torch.tensor([[0.0], [0], [1], [0], [1], [1]])

model = torch.nn.Linear(1, 1)  # no sigmoid
loss_of = torch.nn.BCEWithLogitsLoss()
optimiser = torch.optim.SGD(model.parameters(), lr=0.5)
for step in range(500):
    optimiser.zero_grad()
    loss = loss_of(model(X), y)
    loss.backward()
    optimiser.step()

p = torch.sigmoid(model(X))  # only to predict
print(model.weight.item(), model.bias.item(), loss.item())
```
""",
        ),
        Section(
            "keras",
            "Keras",
            """
Pass `from_logits=True`, and give the last layer no activation. By default the loss expects probabilities.

```python
import keras
import numpy as np

X = np.array([[-2.0], [-1], [0], [1], [2], [3]])
y = np.array([[0.0], [0], [1], [0], [1], [1]])

model = keras.Sequential([keras.layers.Dense(1)])  # no sigmoid
model.compile(
    optimizer=keras.optimizers.SGD(learning_rate=0.5),
    loss=keras.losses.BinaryCrossentropy(from_logits=True),
)
model.fit(X, y, epochs=500, verbose=0)

p = keras.ops.sigmoid(model(X))  # only to predict
w, b = model.get_weights()
print(w[0, 0], b[0], model.evaluate(X, y, verbose=0))
```
""",
        ),
    ],
    [
        Question(
            16,
            "Your model ends in a sigmoid, and you pass its output to `BCEWithLogitsLoss`. What happens?",
            {
                "An error says that logits were expected": "A number between 0 and 1 is a valid logit, so the loss "
                "cannot tell.",
                "Nothing changes, since the loss is the same": "The loss applies its own sigmoid to what it is given, "
                "so there are now two.",
                "It runs, but learns badly": f"With two sigmoids $p$ is stuck between {short(sigmoid(0))} and "
                f"{short(sigmoid(1))}, and the gradient vanishes on confident mistakes.",
            },
            2,
            "in-code?z=7&sigmoid=twice",
        )
    ],
)
