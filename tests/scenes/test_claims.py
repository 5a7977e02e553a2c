"""What the lessons say, against values worked out independently."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import norm

from lib import CROSS_ENTROPY, SQUARED_ERROR, scenes
from lib.figure.formats import chance, chosen, number, percent, tex
from lib.maths.landscape import step_limit
from lib.scenes import neuron, noisy_labels, resampling
from tests.harness import ROOT


def texts(name, **link):
    link = {key.replace("_", "-"): str(value) for key, value in link.items()}
    scene = scenes.find(name).pick(link)
    state, notices = scene.read(link)
    assert not notices
    return {key: text[0] if isinstance(text, list) else text for key, text in scene.exact(state)["texts"].items()}


def preset(name, label, **link):
    scene = scenes.find(name).pick(link)
    (changes,) = [each["changes"] for each in scene.describe(scene.read(link)[0])["presets"] if each["label"] == label]
    return texts(name, **link | changes)


@pytest.mark.parametrize(
    ("name", "link", "expected"),
    [
        ("loss-curves", {"p": 0.000001}, {"ce1": "13.816", "se1": "0.999998", "not-p": "0.999999"}),
        ("loss-curves", {"p": 0.999999}, {"ce0": "13.816", "not-p": "0.000001"}),
        ("loss-curves", {"p": 0}, {"ce1": "∞", "ce0": "0", "se1": "1"}),
        ("loss-curves", {"p": 0.99999999}, {"p-term": "(1 − 1×10⁻⁸)", "not-p-term": "0.00000001", "ce0": "18.421"}),
        ("gradients", {"p": 0.999}, {"z": "6.907", "ce": "6.908", "se-gradient": "0.001996", "ratio": "500.5"}),
        ("gradients", {"z": 45}, {"p": "1 − 2.86×10⁻²⁰", "se-gradient": "5.73×10⁻²⁰"}),
        ("base-rate", {"base": 0.05}, {"ce-least": "0.1985", "se-least": "0.0475"}),
        ("underflow", {"count": 1075}, {"product": "0", "sum": "745.1"}),
        ("underflow", {"count": 1074}, {"product": "4.94×10⁻³²⁴"}),
        ("noise-model", {"mean": 0.8}, {"outside": f"{norm.cdf(0, 0.8, 0.4) + norm.sf(1, 0.8, 0.4):.0%}"}),
        ("softmax", {"classes": 2, "a": 1, "b": -1}, {"p-a": "0.8808", "sigmoid": "0.8808"}),
    ],
)
def test_read_outs(name, link, expected):
    shown = texts(name, **link)
    assert {key: shown[key] for key in expected} == expected


def test_the_neuron_race():
    losses = (CROSS_ENTROPY, SQUARED_ERROR)
    assert [neuron.crossing(loss, start) for start in ("bad", "mild") for loss in losses] == [17, 117, 8, 18]
    assert [round(float(texts("neuron", step=300)[key]), 4) for key in ("ce-p", "se-p")] == [0.0120, 0.0775]


def test_presets_do_what_they_are_called():
    assert float(preset("regions", "No model wants it")["rest-sum"]) < 0.5
    assert float(preset("regions", "Two models want it")["rest-sum"]) > 1.5


def test_a_common_shift_changes_only_the_scores():
    before, after = texts("softmax"), texts("softmax", shift=4.35)
    assert {key for key in before if before[key] != after[key]} == {"z-a", "z-b", "z-c"}


@pytest.mark.parametrize("flips", [0, 1, 10, 25])
def test_the_noisy_fits_are_the_lowest_minima(flips):
    x, y = noisy_labels.noisy(np.array([[-3.0], [0.5], [8]]), flips)
    thetas, y = noisy_labels.refit(SQUARED_ERROR, x, y), y[0]
    assert np.sum(y[:-1] != noisy_labels.CLEAN.y) == flips
    for row, theta in zip(x, thetas, strict=True):
        best = minimize(lambda at, row=row: np.mean((expit(at[0] * row + at[1]) - y) ** 2), [1, 0], tol=1e-12)
        np.testing.assert_allclose(theta, best.x, atol=1e-4)
        assert best.fun < step_limit(row, y)


def test_a_far_row_moves_only_cross_entropy_and_random_flips_move_both():
    def kept(label):
        return [float(preset("noisy-labels", label)[f"{key}-kept"].split()[-1].rstrip("%")) for key in ("ce", "se")]

    ce, se = kept("One row far on the wrong side")
    assert ce < 60 and se > 99
    assert max(kept("Random flips only")) < 85


@pytest.mark.parametrize("seed", range(3))
def test_the_likelihood_gives_honest_errors_and_a_tighter_slope(seed):
    study = resampling.study(seed)
    assert np.ptp(study.range(CROSS_ENTROPY)) < np.ptp(study.range(SQUARED_ERROR))
    assert np.median(study.errors) == pytest.approx(study.slopes[CROSS_ENTROPY].std(), rel=0.15)


def test_a_third_loss_is_one_small_object():
    subprocess.run([sys.executable, "-m", "tests.scenes.third_loss"], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (number(2e-7), "2×10⁻⁷"),
        *((number(1 + error), "1") for error in (-1.2e-16, 0, 2.3e-16)),
        *((number(0.125 + error, 2), "0.12") for error in (-2e-17, 0, 3e-17)),
        (tex(-2.5e-7), r"-2.5 \times 10^{-7}"),
        (number(-0.0), "0"),
        (number(-0.00012344), "−0.0001234"),
        (number(0.99998), "0.99998"),
        (number(12345.6), "12346"),
        (chosen(0.123456789), "0.123456789"),
        (chosen(1 / 3), "0.3333"),
        (chance(1.0, 1e-20), "1 − 1×10⁻²⁰"),
        (percent(1e-9), "under 0.1%"),
        (percent(0.998), "99.8%"),
    ],
)
def test_numbers_as_text(text, expected):
    assert text == expected
