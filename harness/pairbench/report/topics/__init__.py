"""The sections of a report on runs. Each module's `topic` turns a study into one of them."""
