"""What /in-code says and shows."""

import pytest
import sympy

from lib import scenes
from lib.course.contents import Page
from tests import snippets
from tests.course.tex import equations, formulas, sides

SCENE = scenes.find("precision")


def shown(link):
    texts = SCENE.exact(SCENE.read({name: str(value) for name, value in link.items()})[0])["texts"]
    return {name: text[0] for name, text in texts.items()}


@pytest.mark.parametrize("name", snippets.LIGHT)
@pytest.mark.filterwarnings("error")
def test_a_program_runs_as_shown(name):
    snippets.check(name)


def test_every_program_is_run_somewhere():
    assert set(snippets.SNIPPETS) == {*snippets.LIGHT, *snippets.HEAVY}


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("NaN from a right answer", {"gap": "0", "textbook-loss": "NaN", "logits-loss": "2.06×10⁻⁹"}),
        ("No gradient after clipping", {"textbook-loss": "∞", "clipped-gradient": "0"}),
        ("Clipping fails in float16", {"clipped-loss": "∞", "clipped-gradient": "NaN"}),
    ],
)
def test_presets_do_what_they_are_called(label, expected):
    (changes,) = [each["changes"] for each in SCENE.describe(SCENE.read({})[0])["presets"] if each["label"] == label]
    assert expected.items() <= shown(changes).items()


def test_the_switch_brings_the_vanishing_gradient_back():
    once, twice = (float(shown({"z": 6.9068, "sigmoid": times})["logits-gradient"]) for times in ("once", "twice"))
    assert (once, twice) == pytest.approx((0.999, 0.00073), abs=5e-6)


def words(name):
    (step,) = [step for step in Page("in-code", "").lesson.steps if step.name == name]
    return step.text


@pytest.mark.parametrize("score", ["-30", "-0.7", "0", "2.5", "30"])
@pytest.mark.parametrize("label", [0, 1])
def test_the_derivation_from_logits(score, label):
    z = sympy.Rational(score)
    p = 1 / (1 + sympy.exp(-z))
    names = {"L": -sympy.log(p if label else 1 - p), "p": p, "z": z, "y": sympy.Integer(label)}
    text = words("from-logits").replace("yz", "y z")
    chains = [tex for tex in formulas(text) + equations(text) if "=" in tex]
    assert len(chains) == 3
    for chain in chains:
        first, *others = sides(chain, names)
        assert all(abs((first - other).evalf(50)) < 1e-30 for other in others), chain


def test_the_textbook_formula_has_no_value_once_p_is_1():
    formula, _, filled_in = equations(words("nan"))[0].split(r"\\")
    p, y = sympy.symbols("p y", positive=True)
    _, loss = sides(formula, {"L": sympy.Symbol("L")})
    assert sympy.expand_log(loss + sympy.log(p**y), force=True).equals(-(1 - y) * sympy.log(1 - p))
    _, result = sides(filled_in, {"L": sympy.Symbol("L"), r"\infty": sympy.oo})
    assert result is sympy.nan
