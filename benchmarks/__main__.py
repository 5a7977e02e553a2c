"""Times everything that a user waits for: python -m benchmarks [PART ...], of those in PARTS.

The site is built first if a part needs it, unless SITE names the folder of one.
"""

import os
import platform
import sys
import time
from contextlib import ExitStack

from tests.static_host import built_site

from . import classroom, drags, homework, lectures, library, notebook, paper, report, uploads, waits

PARTS = {
    "library": library,
    "drags": drags,
    "waits": waits,
    "uploads": uploads,
    "lectures": lectures,
    "homework": homework,
    "notebook": notebook,
    "paper": paper,
    "classroom": classroom,
}
NEED_THE_SITE = {"drags", "waits", "uploads", "lectures", "homework", "paper"}

chosen = sys.argv[1:] or list(PARTS)
if unknown := set(chosen) - PARTS.keys():
    sys.exit(f"Unknown part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
with ExitStack() as stack:
    if NEED_THE_SITE & set(chosen) and "SITE" not in os.environ:
        report.heading("Building the site")
        began = time.perf_counter()
        os.environ["SITE"] = str(stack.enter_context(built_site()))
        report.line("why-log-loss site", time.perf_counter() - began, "s")
    for name in chosen:
        began = time.perf_counter()
        PARTS[name].run()
        print(f"\n{name} took {time.perf_counter() - began:.0f} s")
print("\nMissed:", *report.missed or ["nothing"], sep="\n  ")
