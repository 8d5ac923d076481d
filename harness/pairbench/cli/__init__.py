"""One small file per command. Each imports what it needs late, so that --help is instant."""
