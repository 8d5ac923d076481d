"""The stages of one cell (build, deploy, check, measure, record) and their scheduling."""
