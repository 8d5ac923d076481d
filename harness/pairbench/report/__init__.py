"""One document model, its four outputs, and the report that is built on it."""
