"""Each claim in the words of /convexity and /training, against an oracle."""

import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
import sympy
from scipy.optimize import minimize_scalar
from scipy.signal import argrelmin
from scipy.special import expit
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer

from lib.course.contents import Page
from lib.data.builtin import O_RINGS, SEPARABLE, TWO_VALLEYS, two_penguins, warranty
from lib.maths.verdicts import Ending
from lib.scenes import closed_form, fair_race
from lib.scenes.parts.convexity.shared import WINDOW
from lib.scenes.parts.race import STARTS
from tests.course.tex import equations, sides
from tests.scenes.long_run import Oracle
from tests.scenes.test_claims import texts

CONVEXITY, TRAINING = Page("convexity", "").lesson, Page("training", "").lesson
CE, SE = Oracle("ce", TWO_VALLEYS), Oracle("se", TWO_VALLEYS)
RACE = {key: Oracle(key, warranty()) for key in ("ce", "se")}
TRAP, BEST = [-2.946051, 1.276149], [1.075699, 1.896780]


def section(lesson, name):
    (found,) = [section for section in lesson.sections if section.name == name]
    return found


def shown_at(lesson, name, **changes):
    step = section(lesson, name)
    return texts(step.figure, **step.link | changes)


def value(text):
    return float(
        text.strip("()%").replace("−", "-").replace("×10", "e").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    )


@pytest.mark.parametrize(("name", "key"), [("pull", "ce"), ("faint", "se")])
def test_the_formula_for_a_pull(name, key):
    w, x, y, z, rest = sympy.symbols("w x y z rest", positive=True)
    p, score = 1 / (1 + sympy.exp(-z)), w * x + rest
    loss = {"ce": -y * sympy.log(p) - (1 - y) * sympy.log(1 - p), "se": (p - y) ** 2}[key]
    names = {r"\frac{\partial L}{\partial w_j}": loss.subs(z, score).diff(w), r"\frac{dL}{dz}": loss.diff(z)}
    first, *others = sides(equations(section(TRAINING, name).text)[0], names | {"p": p, "x_j": x})
    assert others and all(sympy.simplify((first - other).subs(z, score)) == 0 for other in others)


def test_the_formula_for_a_step():
    start, data, rate = np.array(STARTS["wrong"]), warranty(), 0.5
    (update,) = equations(section(TRAINING, "update").text)
    outside, inside = update.split(r"\sum_{\text{rows}}")
    (term,) = sides(inside, {"x_j": sympy.Symbol("x", positive=True)})
    terms = sympy.lambdify(sorted(term.free_symbols, key=str), term)(expit(RACE["ce"].scores(start)), data.x, data.y)
    names = {"w_j": start[0], r"\alpha": rate, "n": len(data.y), "total": terms.sum()}
    (result,) = sides(f"{outside} total", {name: sympy.Float(float(number)) for name, number in names.items()})
    assert float(result) == pytest.approx(RACE["ce"].run(start, rate, 1)[0])


def test_the_chords_with_the_bias_held():
    def on_slice(w):
        return SE.cost(np.column_stack([w, np.full(len(w), 1.5)]))

    w, ends = np.linspace(-6, 4, 2001), list(section(CONVEXITY, "hill").state.values())
    assert w[argrelmin(on_slice(w))] == pytest.approx(ends, abs=0.03)
    between = np.linspace(*ends, 2001)
    rise = on_slice(between) - np.linspace(*on_slice(ends), 2001)
    assert value(shown_at(CONVEXITY, "hill")["se-verdict"].split()[-1]) == pytest.approx(rise.max(), abs=1e-3)
    for a, b in np.random.default_rng(0).uniform(-6, 4, (30, 2)):
        assert texts("one-weight", weight_a=a, weight_b=b)["ce-verdict"].startswith("never")


@pytest.mark.parametrize("y", [0, 1])
def test_the_slope_and_second_derivative_shown(y):
    shown, p = texts("curvature", score=-1, label=y), expit(-1)
    assert [value(shown["slope"]), value(shown["curvature"])] == pytest.approx([p - y, p * (1 - p)], abs=5e-4)


def test_the_map_and_the_trap():
    near_zero, wrong = ([section(CONVEXITY, name).state[key] for key in "wb"] for name in ("map", "trap"))
    assert SE.run(near_zero, 1.4, 3000) == pytest.approx(BEST, abs=1e-5)
    assert SE.run(wrong, 1.4, 3000) == pytest.approx(TRAP, abs=1e-5)
    assert [shown_at(CONVEXITY, "map")[key] for key in ("ce-fate", "se-fate")] == [Ending.CONVERGED] * 2
    shown = shown_at(CONVEXITY, "trap")
    assert shown["se-fate"] == Ending.TRAPPED
    assert int(shown["se-right"]) == SE.right(np.array(TRAP)).sum() == 6
    assert int(shown["ce-right"]) == CE.right(CE.polish(wrong)).sum() == 10
    least_used = np.argsort(TWO_VALLEYS.x)[:4]
    assert (abs(expit(SE.scores(np.array(TRAP))) - TWO_VALLEYS.y)[least_used] > 0.999).all()


def test_the_basins():
    shown, starts = shown_at(CONVEXITY, "basins"), WINDOW.grid(31)
    trapped = np.linalg.norm(SE.run(starts, 1.4, 1000) - TRAP, axis=1) < 0.35
    assert value(shown["se-trap"]) == pytest.approx(100 * trapped.mean(), abs=2)
    assert 0.45 < trapped.mean() < 0.55
    assert np.ptp(CE.run(starts, 1.4, 1000), axis=0).max() < 1e-6
    assert (shown["ce-best"], shown["ce-trap"]) == ("100%", "0%")
    for w, b in ((4, 5), (3.6, 4.8)):
        assert shown_at(CONVEXITY, "basins", w=w, b=b)["se-fate"] == Ending.PLATEAU
        assert np.ptp(SE.cost(SE.path([w, b], 1.4, 2000)[1000:])) < 1e-3 * SE.cost(np.array([w, b]))


@pytest.mark.parametrize("key", ["ce", "se"])
def test_on_separable_rows_the_weight_keeps_growing(key):
    state = section(CONVEXITY, "limits").state
    weights = Oracle(key, SEPARABLE).path([state["w"], state["b"]], 2.3, 3000)[300:, 0]
    assert (np.diff(weights) > 0).all() and shown_at(CONVEXITY, "limits")[f"{key}-fate"] == Ending.RUNAWAY


def test_the_o_rings_floor():
    oracle = Oracle("se", O_RINGS.standardised())
    assert "on 3 launches" in section(CONVEXITY, "valley-floor").text
    assert O_RINGS.y[O_RINGS.x > 64.5].sum() == 3 == round(23 * oracle.sheer_step())
    for w in (-12, -6, -3.3, -1.4):
        biases = np.linspace(-15, 15, 301)
        rough = biases[oracle.cost(np.column_stack([np.full(301, w), biases])).argmin()]
        least = minimize_scalar(lambda b, w=w: oracle.cost(np.array([w, b])), (rough - 0.1, rough + 0.1)).fun
        assert value(texts("valley-floor", floor_w=w)["cost"]) == pytest.approx(least, abs=5e-5)


def test_the_steps_to_solve():
    oracle = Oracle("ce", two_penguins())
    rate = float(re.search(r"learning rate is ([\d.]+),", closed_form.backdrop({}).readout)[1])
    sizes = np.linalg.norm(oracle.gradient(oracle.path(np.zeros(3), rate, 2000)), axis=1)
    assert closed_form.steps_needed("descent") == np.argmax(sizes < 1e-8) > 50 * closed_form.steps_needed("newton")
    assert closed_form.steps_needed("linear") == 1


@pytest.mark.parametrize(
    ("lesson", "slot", "ending"), [(CONVEXITY, "se-fate", Ending.PLATEAU), (TRAINING, "ce-ending", Ending.OVERSHOOTING)]
)
def test_the_first_question_leads_to_what_it_asks_about(lesson, slot, ending):
    link = urlsplit(lesson.questions[0].figure)
    assert texts(link.path, **dict(parse_qsl(link.query)))[slot] == ending


def test_one_rows_part_in_a_step():
    shown, start = shown_at(TRAINING, "pull"), np.array(STARTS["wrong"])
    row = int(shown["row-name"].split()[1]) - 1
    for key, oracle in RACE.items():
        pull = oracle.row_gradients(start)[row] * warranty().X[row, 0]
        assert value(shown[f"{key}-pull"]) == pytest.approx(pull, rel=6e-3)
        assert value(shown[f"{key}-update"].split()[-1]) == pytest.approx(oracle.run(start, 0.5, 1)[0], abs=5e-3)


def test_who_pulls_at_the_very_wrong_start():
    start = np.array(STARTS["wrong"])
    z, y = RACE["ce"].scores(start), warranty().y
    assert RACE["ce"].right(start).mean() < 0.3
    lengths = {key: abs(each.row_gradients(start)) * np.linalg.norm(warranty().X, axis=1) for key, each in RACE.items()}
    worst = np.argsort((2 * y - 1) * z)[:10]
    assert lengths["ce"].argmax() in worst and lengths["ce"][worst].min() > np.median(lengths["ce"])
    assert lengths["se"][worst].max() < 0.01
    assert np.median(abs(z[np.argsort(lengths["se"])[-10:]])) < np.median(abs(z)) / 2


def steps_to_pass(errors, line):
    return int(np.flatnonzero(errors >= line).max()) + 1


BASE = np.array([0, 0, np.log(warranty().y.mean() / (1 - warranty().y.mean()))])


@pytest.mark.parametrize(
    "error", [RACE["ce"].cost, RACE["se"].cost, lambda theta: 1 - RACE["ce"].right(theta).mean(axis=-1)]
)
def test_cross_entropy_passes_the_base_rate_first_by_every_metric(error):
    wrong, mild = ([error(RACE[key].path(STARTS[start], 0.5, 300)) for key in ("ce", "se")] for start in STARTS)
    gaps = [steps_to_pass(se, error(BASE)) - steps_to_pass(ce, error(BASE)) for ce, se in (wrong, mild)]
    assert gaps[0] > 100 and gaps[0] > 5 * gaps[1]
    assert abs(wrong[0][-1] - wrong[1][-1]) < 0.025


def test_both_overshoot_and_cross_entropy_needs_the_smaller_rate():
    def bounces(key, rate):
        oracle = RACE[key]
        return np.diff(oracle.cost(oracle.path(oracle.run(STARTS["wrong"], rate, 3000), rate, 20))).max() > 1e-4

    rate = section(TRAINING, "rate").state["rate"]
    assert bounces("ce", rate) and not bounces("se", rate) and bounces("se", 2 * rate)
    assert [shown_at(TRAINING, "rate")[f"{key}-ending"] for key in RACE] == [Ending.OVERSHOOTING, Ending.CONVERGED]
    assert [shown_at(TRAINING, "rate", rate=5)[f"{key}-ending"] for key in RACE] == [Ending.CONVERGED] * 2


def test_the_gaps_in_the_fair_race():
    def adam_path(oracle, rate):
        theta = [np.array(STARTS["wrong"])]
        optimiser, path = AdamOptimizer(theta, rate), [theta[0].copy()]
        for _ in range(300):
            optimiser.update_params(theta, [oracle.gradient(theta[0])])
            path.append(theta[0].copy())
        return np.array(path)

    def gap(path_of):
        ce, se = (steps_to_pass(RACE["ce"].cost(path_of(each)), RACE["ce"].cost(BASE)) for each in RACE.values())
        return se - ce

    assert gap(lambda oracle: oracle.path(STARTS["wrong"], 0.5, 300)) == fair_race.ORIGINAL_GAP
    assert gap(lambda oracle: oracle.path(STARTS["wrong"], 5, 300)) == fair_race.LARGER_RATE_GAP
    assert gap(lambda oracle: adam_path(oracle, 0.5)) == fair_race.ADAM_GAP
    assert gap(lambda oracle: adam_path(oracle, fair_race.SMALLER_RATE)) == fair_race.SMALLER_RATE_ADAM_GAP == 0
