"""Each problem is worked here as a student would: from the numbers in its statement, and with none of lib's maths."""

import re
from functools import cache
from hashlib import sha256

import mpmath
import pytest
from mpmath import diff, exp, fprod, log, mpf

from lib.course.contents import PAGES
from lib.figure.controls import as_link
from lib.homework.drawing import problems
from lib.homework.kinds import KINDS
from lib.homework.marking import mark
from lib.homework.markup import typeset
from lib.hosts.replies import FigureRequest, parse

SEEDS = [*range(299), 999_999_999]
each_kind = pytest.mark.parametrize("kind", KINDS)
drawn = cache(problems)


def givens(problem):
    """The numbers of the statement, in order, and a softmax's true class."""
    text = re.sub(r"<sup>.*?</sup>|A model gives \d+ .*?\?", "", typeset(problem.text)).replace("−", "-")
    return re.findall(r"-?\d+(?:\.\d+)?|(?<=class is )[ABC]", text)


def sigma(z):
    return 1 / (1 + exp(-z))


# Each gives the answer, and each mistake's result by some words of its hint. `r` rounds what a student writes down.
def loss(p, y, r):
    own = p if y else 1 - p
    return -log(own), {
        "the loss when": -log(1 - own),
        "base 10": -log(own, 10),
        "bits": -log(own, 2),
        "sign": log(own),
        "squared error": (p - y) ** 2,
        "One step remains": own,
    }


def gradient(y, z, r):
    p, mirrored = r(sigma(z)), r(sigma(-z))
    slope = r(p * (1 - p))
    return r(2 * (p - y)) * slope, {
        "nothing cancels": p - y,
        "sigmoid’s slope": 2 * (p - y),
        "½": (p - y) * slope,
        "uphill": 2 * (y - p) * slope,
        "loss itself": (p - y) ** 2,
        "sign in the sigmoid": 2 * (mirrored - y) * slope,
    }


def step(w, b, x, y, rate, r):
    z = w * x + b
    p = r(sigma(z))
    slope = r((p - y) * x)
    return w - r(rate * slope), {
        "uphill": w + rate * slope,
        "one more factor": w - rate * (p - y),
        "learning rate": w - slope,
        "Now use it": slope,
        "squared error": w - rate * diff(lambda w: (sigma(w * x + b) - y) ** 2, w),
        "through the sigmoid": w - rate * (z - y) * x,
    }


def likelihood(*numbers, r):
    rows = list(zip(numbers[:6], numbers[6:], strict=True))
    own, product = [r(p if y else 1 - p) for p, y in rows], 1
    for each in own:
        product = r(product * each)
    return product, {
        "multiplies every": fprod(p for p, _ in rows),
        "wrong way round": fprod(1 - p if y else p for p, y in rows),
        "leaves out": fprod(p for p, y in rows if y),
        "adds": sum(own),
        "is the log-likelihood": log(product),
        "minus the log-likelihood": -log(product),
    }


def softmax(a, b, c, true, r):
    powers = {name: r(exp(z)) for name, z in zip("ABC", (a, b, c), strict=True)}
    shares = {name: r(power / r(sum(powers.values()))) for name, power in powers.items()}
    p = shares[true]
    return -log(p), {
        "One step remains": p,
        "base 10": -log(p, 10),
        "bits": -log(p, 2),
        "sign": log(p),
        "sigmoid": -log(sigma({"A": a, "B": b, "C": c}[true])),
        "all three classes": -log(fprod(shares.values())),
    }


STUDENT = {each.__name__: each for each in (loss, gradient, step, likelihood, softmax)}


def worked(kind, problem, r=lambda value: value):
    with mpmath.workdps(30):
        return STUDENT[kind](*(text if text.isalpha() else mpf(text) for text in givens(problem)), r=r)


def three_digits(value):
    return mpf(mpmath.nstr(value, 3))


@each_kind
def test_the_answer_is_the_statement_s(kind):
    for seed in SEEDS:
        problem = drawn(seed)[kind]
        # A likelihood's statement rounds its six probabilities to four places.
        assert problem.answer == pytest.approx(worked(kind, problem)[0], rel=1e-3 if kind == "likelihood" else 1e-13)


@each_kind
def test_a_student_who_keeps_three_digits_is_right(kind):
    for seed in SEEDS:
        problem = drawn(seed)[kind]
        assert mark(problem, float(three_digits(worked(kind, problem, three_digits)[0])))["right"], seed


@each_kind
def test_each_slip_is_wrong_and_gets_its_own_hint(kind):
    for seed in SEEDS:
        problem = drawn(seed)[kind]
        _, slips = worked(kind, problem)
        markings = {words: mark(problem, float(three_digits(value))) for words, value in slips.items()}
        assert all(words in each["verdict"] and not each["right"] for words, each in markings.items()), seed
        assert len({each["verdict"].partition("</strong>")[2] for each in markings.values()}) == len(problem.slips)


@pytest.mark.parametrize(
    ("share", "words"), [(0.981, "Right"), (1.019, "Right"), (0.979, "close"), (1.021, "close"), (1.08, "try again")]
)
def test_the_tolerance_is_two_per_cent(share, words):
    problem = drawn(1)["loss"]
    assert words in mark(problem, problem.answer * share)["verdict"]


PINNED = {
    0: [
        "0.41 0",
        "1 -0.55",
        "0.6 0.5 -2.5 0 0.4",
        "0.2227 0.2592 0.2994 0.3430 0.3894 0.4280 0 0 1 0 1 1",
        "1.5 1 3 A",
    ],
    1: [
        "0.1 0",
        "0 1.75",
        "-1.5 0.5 2.5 1 0.25",
        "0.1388 0.2942 0.5187 0.7359 0.8781 0.9391 0 0 1 0 1 1",
        "1 2.5 -2 B",
    ],
    42: ["0.28 0", "1 -1.15", "1 -1 -2 1 0.3", "0.1862 0.3047 0.4564 0.6166 0.7549 0.8382 0 0 1 0 1 1", "-2 0.5 2 B"],
    999999999: [
        "0.57 0",
        "0 2.15",
        "0.5 -1 -3 1 0.5",
        "0.0911 0.2497 0.5250 0.7858 0.9241 0.9695 0 0 1 0 1 1",
        "2 -0.5 1 A",
    ],
}


@pytest.mark.parametrize("seed", PINNED)
def test_a_seed_keeps_its_numbers(seed):
    assert [" ".join(givens(drawn(seed)[kind])) for kind in STUDENT] == PINNED[seed]


def test_many_seeds_keep_their_numbers():
    """If this fails, a change to the options or the slips has altered worksheets that are already in use."""
    numbers = " ".join(text for seed in SEEDS for kind in STUDENT for text in givens(drawn(seed)[kind]))
    assert sha256(numbers.encode()).hexdigest()[:16] == "94be9c0e1c1cbc31"


@each_kind
def test_seeds_differ(kind):
    assert len({drawn(seed)[kind].text for seed in SEEDS}) > 60


@each_kind
def test_the_linked_figure_shows_the_answer(kind):
    slots = {"gradient": "se-gradient", "step": "ce-new", "likelihood": "product", "softmax": "loss"}
    for seed in SEEDS[:40]:
        problem = drawn(seed)[kind]
        marking = mark(problem, problem.answer)
        reply = FigureRequest.of(marking["figure"], marking["link"]).reply()
        slot = slots.get(kind) or f"ce{givens(problem)[1]}"
        assert any(marking["figure"] in page.lesson.figures for page in PAGES)
        assert reply["link"] == as_link(problem.state) and f"[[{slot}]]" in reply["backdrop"]["readout"]
        assert marking["verdict"].endswith(f" is {reply['frame']['texts'][slot][0]}.")


@each_kind
def test_no_markup_is_left_showing(kind):
    problem = drawn(1)[kind]
    for text in (problem.text, problem.asked, *problem.solution, *(slip.hint for slip in problem.slips)):
        assert not re.search(r"[$^{}]|<<var>|np\.", typeset(text))


def answered(text):
    """Seed 1's loss is −ln 0.9, or 0.10536."""
    return parse({"seed": "1", "kind": "loss", "answer": text}).reply()


@pytest.mark.parametrize(
    "text",
    [
        *("0.105", " .105 ", "0,105", "+0.1054", "1.05e-1", "1,05E−1", "10.5%", "10,5 %", "2/19", "1 / 9.5", "-2/−19"),
        *("1.05×10⁻¹", "1.05 x 10^-1", "0.0105*10^1", "105.e-3", "٠.١٠٥"),
    ],
)
def test_ways_to_write_a_number(text):
    assert answered(text)["marking"]["right"]


@pytest.mark.parametrize("text", ["-0.105", "−0.105", "– 0,105"])
def test_any_minus_sign_counts(text):
    assert "Not −0.105.</strong> Check the sign" in answered(text)["marking"]["verdict"]


@pytest.mark.parametrize(
    "text", ["", " ", ".", "nan", "inf", "-ln(0.9)", "0.1 05", "1,000.5", "0.3²", "1_0", "1/2/3", "<b>1</b>", "\ud800"]
)
def test_what_is_not_a_number_is_no_attempt(text):
    assert answered(text).keys() == {"error"} and answered(text)["error"].startswith("Type one number")


@pytest.mark.parametrize(
    ("text", "cause"), [("1/0", "by zero"), ("1e999", "too large"), ("1" * 41, "longer than 40 characters")]
)
def test_a_number_that_cannot_be_used_says_why(text, cause):
    assert cause in answered(text)["error"]


@pytest.mark.parametrize("seed", ["", "-1", "1.5", "1e3", "abc", "²", "1" * 10])
def test_a_bad_seed_says_what_a_seed_is(seed):
    assert parse({"seed": seed}).reply() == {"error": "The seed must be a whole number from 0 to 999999999."}


def test_a_seed_is_the_same_however_it_is_written():
    assert parse({"seed": " 007 "}).reply() == parse({"seed": "7"}).reply()


@pytest.mark.parametrize(
    "fields", [{"seed": 1}, {"seed": "1", "kind": "other", "answer": "1"}, {"seed": "x", "kind": "loss", "answer": "1"}]
)
def test_a_request_that_no_page_makes_is_refused(fields):
    with pytest.raises(ValueError):
        parse(fields)
