"""The pages in order."""

import runpy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .lesson import Lesson

PAGES_FOLDER = Path(__file__).parents[2] / "pages"


@dataclass(frozen=True)
class Page:
    address: str
    label: str
    """Its name in the menu."""
    menu: str = ""
    """Pages in no menu are the core path, always in view."""

    @cached_property
    def lesson(self) -> Lesson:
        """The LESSON of the file in pages/ that is named after the address."""
        name = self.address.replace("-", "_") or "home"
        return runpy.run_path(str(PAGES_FOLDER / f"{name}.py"))["LESSON"]


COURSE = (
    Page("", "Start"),
    Page("loss-curves", "1. Loss"),
    Page("gradients", "2. Gradient"),
    Page("convexity", "3. Convexity"),
    Page("likelihood", "4. Likelihood"),
    Page("summary", "Summary"),
    Page("training", "Watch it train", "Go further"),
    Page("entropy", "Why “cross-entropy”?", "Go further"),
    Page("other-losses", "Other losses", "Go further"),
    Page("noisy-labels", "Noisy labels", "Go further"),
    Page("multiclass", "Several classes", "Go further"),
    Page("networks", "Neural networks", "Go further"),
    Page("in-code", "In code", "Go further"),
    Page("check-yourself", "Check yourself", "Practise"),
    Page("your-data", "Your own data", "Practise"),
)
"""What a learner goes through, each page leading to the next."""

PAGES = (*COURSE, Page("my-slides", "My slides", "For teachers"))
