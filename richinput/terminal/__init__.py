"""Capabilities, key decoding, ANSI output and graphics protocols."""
