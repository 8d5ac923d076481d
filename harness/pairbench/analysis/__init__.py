"""Summaries and comparisons of stored rows, as pure functions of frames."""
