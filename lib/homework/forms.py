"""The problems as /check-yourself first shows them. lib/client/problems.js brings them to life."""

from .drawing import problems
from .markup import typeset
from .seeds import DEFAULT_SEED
from .typed import LONGEST

_BOX = 'type="text" autocomplete="off" autocapitalize="off" spellcheck="false" required'


def forms() -> str:
    html = (
        f'<form class="seed"><label>Seed <input name="seed" value="{DEFAULT_SEED}" inputmode="numeric" '
        f'maxlength="{LONGEST}" {_BOX}></label><button>Use this seed</button>'
        '<button type="button" name="fresh">New problems</button><p role="status"></p></form>'
    )
    for number, (kind, problem) in enumerate(problems(DEFAULT_SEED).items(), 1):
        html += (
            f'<form class="problem" data-at="problem-{number}" data-kind="{kind}" tabindex="-1">'
            f'<h3>Problem {number}. {problem.title}</h3><div class="statement">{typeset(problem.text)}</div>'
            f'<p class="attempt"><label>{typeset(problem.asked)} = <input name="answer" maxlength="{LONGEST}" {_BOX}>'
            '</label><button class="primary">Check</button></p><p role="status"></p>'
            '<div class="afterwards" hidden><details><summary>Worked solution</summary><div class="solution"></div>'
            '</details><a class="see">See it in the figure →</a></div></form>'
        )
    return f'<div class="problems">{html}<p class="tally" hidden></p></div>'
