"""A binary and a request to a reply. One driver a file."""
