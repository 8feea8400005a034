"""Our markdown-it rules, one to a file."""
