"""Replies, thinking and block operations, with no I/O."""
