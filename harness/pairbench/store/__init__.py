"""Run directories and their format."""
