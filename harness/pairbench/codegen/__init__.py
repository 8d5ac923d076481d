"""A cell to its sources: constants, the tower, assembly kernels and the table of operations."""
