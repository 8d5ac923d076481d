"""Builds, checks, measures and compares cryptographic pairings."""
