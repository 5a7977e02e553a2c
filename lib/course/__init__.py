"""What the pages are written with, and the order in which they come."""

from .lesson import Explore, Lesson, OwnSlides, Problems, Question, Section, SelfCheck, Step, Widget

__all__ = ["Explore", "Lesson", "OwnSlides", "Problems", "Question", "Section", "SelfCheck", "Step", "Widget"]
