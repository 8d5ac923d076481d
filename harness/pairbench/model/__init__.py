"""Slow, plain mathematics on python-flint: the right answers that every binary is held to."""
