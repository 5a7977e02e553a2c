"""Pieces of the subject that several scenes draw."""
