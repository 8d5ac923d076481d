"""YAML files to validated, frozen objects, and a matrix to its cells."""
