"""Numeric problems drawn from a seed, and the marking of an answer. It needs NumPy alone, so the site runs it too."""
