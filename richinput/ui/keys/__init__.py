"""The key bindings of a field."""
