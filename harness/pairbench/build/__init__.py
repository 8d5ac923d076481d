"""Sources to binaries: toolchains, and the content-addressed cache."""
