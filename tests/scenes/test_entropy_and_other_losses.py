"""What these figures say, in the states that their lessons speak of."""

import numpy as np
import pytest
from sklearn.metrics import accuracy_score

from lib import scenes
from lib.scenes.accuracy import DATA, WEIGHT
from tests.harness import unpack


def opened(name, **link):
    scene = scenes.find(name).pick(link)
    return scene, scene.read(link)[0]


def said(name, **link):
    scene, state = opened(name, **link)
    return {slot: text if isinstance(text, str) else text[0] for slot, text in scene.exact(state)["texts"].items()}


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({}, [0.7947, 0.6109, 0.1838, 2.21]),
        ({"unit": "bits"}, [1.146, 0.8813, 0.2651, 2.21]),
        ({"p": "0.7"}, [0.6109, 0.6109, 0, 1.84]),
        ({"q": "1"}, [0.9163, 0, 0.9163, 2.5]),
    ],
)
def test_the_loss_splits_in_two(link, expected):
    texts = said("entropy", **link)
    assert [float(texts[slot]) for slot in ("cross-entropy", "entropy", "kl", "perplexity")] == expected


def test_the_dot_stays_on_the_staircase():
    scene, state = opened("accuracy")
    table, (stairs,) = scene.table(state), scene.describe(state)["panels"][0]["data"]
    biases = table["values"]["b"]
    expected = [accuracy_score(DATA.y, WEIGHT * DATA.x + b > 0) for b in biases]
    assert np.interp(biases, unpack(stairs["x"]).ravel(), unpack(stairs["y"]).ravel()) == pytest.approx(expected)
    assert [int(text) / len(DATA.y) for text in table["texts"]["right"]] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("loss", "parameter", "plain"), [("focal", "gamma", 0), ("smoothing", "smoothing", 0), ("weights", "weight", 1)]
)
def test_a_loss_passes_all_three_only_where_it_is_cross_entropy(loss, parameter, plain):
    scene, state = opened("other-losses", loss=loss)
    table = scene.table(state, scene.tables.index((parameter,)))
    values = np.array(table["values"][parameter])
    passed = [np.broadcast_to(table["texts"][test], values.shape) == "✓ yes" for test in ("keeps", "convex", "proper")]
    assert values[np.all(passed, axis=0)].tolist() == [plain]


def test_hinge_loss_says_the_same_at_any_rate_over_a_half():
    assert {said("other-losses", loss="hinge", rate=rate)["other-best"] for rate in ("0.51", "0.6", "0.99")} == {
        "0.731"
    }


@pytest.mark.parametrize(("loss", "best"), [("absolute", "not unique"), ("hinge", "not unique"), ("focal", "0.5")])
def test_a_tie_is_not_called_the_best(loss, best):
    assert said("other-losses", loss=loss, rate="0.5")["other-best"] == best
