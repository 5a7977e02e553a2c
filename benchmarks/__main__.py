"""Times everything that a user waits for: python -m benchmarks [library] [drags] [waits] [classroom]."""

import os
import platform
import sys

from . import classroom, drags, library, report, waits

PARTS = {"library": library, "drags": drags, "waits": waits, "classroom": classroom}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"Unknown part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for name in sys.argv[1:] or PARTS:
    PARTS[name].run()
print("\nMissed:", *report.missed or ["nothing"], sep="\n  ")
