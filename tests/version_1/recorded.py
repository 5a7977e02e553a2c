"""What version 1.0.0 made, recorded from it. It must never be brought up to date.

controls   each figure's and view's parameters, with the default, the extremes and every choice
links      all that its docs, demo and questions held, and those from Share and Present on each figure,
           with the figure meant and the numbers that it showed
questions  the self-check
scores     the `answers` that two rounds left in the address, with their scores
export     each file of `why-log-loss export`, as far as its style sheet
"""

import json
from pathlib import Path
from urllib.parse import parse_qsl

from lib import scenes

RECORDED = json.loads(Path(__file__).with_name("recorded.json").read_text(encoding="utf-8"))


def values_of(link):
    return dict(parse_qsl(link.partition("?")[2]))


def texts_today(figure, link):
    scene = scenes.find(figure).pick(values_of(link))
    state, notices = scene.read(values_of(link))
    assert not notices
    return {name: text if isinstance(text, str) else text[0] for name, text in scene.exact(state)["texts"].items()}
