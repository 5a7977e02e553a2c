"""The core lessons' derivations against SymPy, and their numbers against values worked out independently."""

import math
import re

import pytest
import sympy
from sympy import Rational, exp, log

from lib import scenes
from lib.course.contents import PAGES
from tests.course.tex import equations, sides

LESSONS = {page.address: page.lesson for page in PAGES}
b, c, p, s, w, x, y, z = sympy.symbols("b c p s w x y z", positive=True)
P1, P2 = sympy.symbols("P1 P2", positive=True)
SIGMOID = 1 / (1 + exp(-z))
COIN = p**y * (1 - p) ** (1 - y)
BELL = c * exp(-((y - p) ** 2) / (2 * s**2))
CROSS_ENTROPY, SQUARED_ERROR = -log(COIN), (p - y) ** 2


def derivatives(loss):
    in_z = loss.subs(p, SIGMOID)
    return {
        r"\frac{dL}{dz}": in_z.diff(z),
        r"\frac{d^2 L}{dz^2}": in_z.diff(z, 2),
        r"\frac{\partial^2 L}{\partial w^2}": in_z.subs(z, w * x + b).diff(w, 2),
        r"\frac{dL}{dp}": loss.diff(p),
        r"\frac{dp}{dz}": SIGMOID.diff(z),
        r"\frac{\partial L}{\partial w}": in_z.subs(z, w * x + b).diff(w),
    }


# What each step's symbols stand for. The letters p and z always mean σ(z) and wx + b.
MEANINGS = {
    ("", "score"): {},
    ("", "sigmoid"): {r"\sigma(z)": SIGMOID},
    ("", "boundary"): {r"\sigma(w x + b)": SIGMOID},
    ("loss-curves", "claim"): {"L": CROSS_ENTROPY.subs(y, 1)},
    ("loss-curves", "no-claim"): {"L": CROSS_ENTROPY.subs(y, 0)},
    ("loss-curves", "formula"): {"L": CROSS_ENTROPY},
    ("loss-curves", "guess"): {"L": SQUARED_ERROR},
    ("gradients", "slope"): derivatives(CROSS_ENTROPY),
    ("gradients", "sigmoid"): derivatives(CROSS_ENTROPY),
    ("gradients", "squared-error"): derivatives(SQUARED_ERROR),
    ("gradients", "guess"): derivatives(CROSS_ENTROPY),
    ("gradients", "cancellation"): derivatives(CROSS_ENTROPY),
    ("gradients", "weights"): derivatives(CROSS_ENTROPY),
    ("convexity", "proof"): derivatives(CROSS_ENTROPY) | {r"\frac{d}{dz}(\CE{p - y})": (SIGMOID - y).diff(z)},
    ("convexity", "one-valley"): derivatives(CROSS_ENTROPY),
    ("likelihood", "coin"): {"P": sympy.Piecewise((p, sympy.Eq(y, 1)), (1 - p, sympy.Eq(y, 0)), (COIN, True))},
    ("likelihood", "logarithm"): {
        r"P_1 \cdots P_n": P1 * P2,
        r"P_1 + \dots": P1,
        "P_n": P2,
        "P": COIN,
    },
    ("likelihood", "loss"): {"P": COIN},
    ("likelihood", "gaussian"): {"f": BELL},
}
DEFINITIONS = {("loss-curves", "cost"), ("likelihood", "product"), ("gradients", "race")}
CHECKED_APART = {("loss-curves", "good"), ("likelihood", "limits"), ("convexity", "formula")}


def section(address, name):
    return next(each for each in LESSONS[address].sections if each.name == name)


def test_no_equation_is_left_unchecked():
    displayed = {
        (address, step.name)
        for address in ("", "loss-curves", "gradients", "convexity", "likelihood")
        for step in LESSONS[address].steps
        if equations(step.text)
    }
    assert displayed == MEANINGS.keys() | DEFINITIONS | CHECKED_APART


@pytest.mark.parametrize("step", MEANINGS, ids=str)
def test_each_line_equals_the_one_before(step):
    for equation in equations(section(*step).text):
        first, *rest = sides(equation, MEANINGS[step])
        assert rest
        for side in rest:
            gap = (first - side).subs(p, SIGMOID).subs(z, w * x + b)
            for label, weight in ((0, Rational(7, 3)), (1, Rational(-2, 5)), (Rational(1, 3), Rational(1, 9))):
                point = {y: label, w: weight, x: Rational(5, 4), b: Rational(1, 7), s: 2, c: 3, P1: 0.25, P2: 0.5}
                assert abs(gap.subs(point).evalf(30)) < 1e-14, side


def test_the_slopes_for_a_shared_p_and_for_the_weight():
    (shared,), rate = equations(section("likelihood", "limits").text), sympy.Symbol("q")
    for tex, loss in zip(shared.split(r"\quad \text{and} \quad"), (CROSS_ENTROPY, SQUARED_ERROR), strict=True):
        cost = rate * loss.subs(y, 1) + (1 - rate) * loss.subs(y, 0)
        assert sympy.simplify(sides(tex, {"q": rate})[0] - cost.diff(p)) == 0
    (flat,) = equations(section("convexity", "formula").text)
    one_row = re.sub(r"\\sum_\S+|\\big[lr]", "", flat)
    written = sides(one_row, {r"\sigma(wx + b)": SIGMOID})[0] - derivatives(CROSS_ENTROPY)[r"\frac{dL}{dz}"] * x
    assert abs(written.subs({y: 1, z: 0.3, x: 1.7})) < 1e-14
    first, rounded = sides(equations(section("loss-curves", "good").text)[0])
    assert float(first) == pytest.approx(float(rounded), abs=5e-5)


def entropy(rate):
    return -rate * math.log(rate) - (1 - rate) * math.log(1 - rate)


@pytest.mark.parametrize(
    ("address", "name", "expected"),
    [
        ("loss-curves", "guess", [0.81, math.log(10)]),
        ("loss-curves", "squared-error", [math.log(1e6), math.log(10)]),
        ("loss-curves", "good", [math.log(2), entropy(0.05)]),
        ("gradients", "cancellation", [1 / (2 * 0.999 * 0.001)]),
        ("gradients", "race", [17, 117]),
        ("gradients", "limits", [8, 18]),
        ("summary", "mistakes", [math.log(2), entropy(0.05)]),
        ("summary", "notation", [500.5, 1001]),
    ],
)
def test_numbers_in_the_prose(address, name, expected):
    written = [float(text) for text in re.findall(r"\d+(?:\.\d+)?", section(address, name).text)]
    for value in expected:
        assert any(number == pytest.approx(value, rel=3e-4) or number == round(value, 3) for number in written), value


def model(**link):
    scene = scenes.find("model")
    texts = scene.exact(scene.read({name: str(value) for name, value in link.items()})[0])["texts"]
    return {name: text[0] for name, text in texts.items()}


def test_counting_cannot_tell_timid_from_bold_but_the_cost_can():
    scene = scenes.find("model")
    shown = {each["label"]: model(**each["changes"]) for each in scene.describe(scene.read({})[0])["presets"]}
    assert shown["Timid"]["right"] == shown["Bold"]["right"] != "20"
    assert float(shown["The lowest cost"]["ce"]) < min(float(shown[label]["ce"]) for label in ("Timid", "Bold"))


def test_the_model_s_read_outs():
    assert {name: model(w=2, b=-1, x=-0.5)[name] for name in ("sum", "z", "p")} == {
        "sum": "2 × (−0.5) + (−1)",
        "z": "−2",
        "p": "0.1192",
    }
    assert (model(w=0, b=0)["ce"], model(w=0, b=0)["se"]) == ("0.693", "0.25")
