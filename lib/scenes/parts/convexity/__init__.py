"""The views of the convexity figure, one a file."""
