"""The numeric problems: checking an answer and changing the seed on both hosts, and the worksheet command."""

import subprocess
import tempfile
import time
from statistics import median

from tests.harness import COMMAND, ROOT, chromium

from .hosts import both_hosts
from .report import heading, line

# Types in a form's box and submits it. Promises the milliseconds until the frame after its reply is shown.
SUBMIT = """async ([selector, text]) => {
  const form = document.querySelector(selector);
  form.querySelector("input").value = text;
  const began = performance.now();
  form.requestSubmit();
  do await new Promise(requestAnimationFrame);
  while (form.ariaBusy);
  return performance.now() - began;
}"""


def in_the_page(browser, host):
    heading(f"Problems: the {host.name}")
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    began = time.perf_counter()
    page.goto(host.url("check-yourself?at=problems"), wait_until="commit")
    page.locator(".live .statement").first.wait_for()
    line("opening the default seed's problems", time.perf_counter() - began, "s")
    line("checking an answer the moment that they show", page.evaluate(SUBMIT, [".problem", "1"]), "ms")
    changes, checks = [], []
    for seed in range(1000, 1020):
        changes.append(page.evaluate(SUBMIT, [".seed", str(seed)]))
        checks += [page.evaluate(SUBMIT, [f'[data-at="problem-{number}"]', "0.5"]) for number in range(1, 6)]
    line("checking an answer after that", median(checks), "ms", most=100, note=f"slowest {max(checks):.0f} ms")
    line("another seed", median(changes), "ms", most=100, note=f"slowest {max(changes):.0f} ms")
    page.context.close()

    page = browser.new_page()
    began = time.perf_counter()
    page.goto(host.url("check-yourself?seed=77"), wait_until="commit")
    page.locator(".live .problems:not([aria-busy]) .statement").first.wait_for()
    line("opening a link to another seed, on a first visit", time.perf_counter() - began, "s")
    page.context.close()


def command(*arguments):
    began = time.perf_counter()
    subprocess.run([*COMMAND, *arguments], cwd=ROOT, check=True, capture_output=True)
    return time.perf_counter() - began


def run():
    with both_hosts() as hosts, chromium() as browser:
        for host in hosts:
            in_the_page(browser, host)
    heading("Problems: the command")
    with tempfile.TemporaryDirectory() as folder:
        line("why-log-loss --version", median(command("--version") for _ in range(5)), "s")
        taken = median(command("worksheet", "--seed", str(seed), folder) for seed in range(5))
        line("why-log-loss worksheet", taken, "s", most=1)
