"""The subject itself, in NumPy alone."""
