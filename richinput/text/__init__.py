"""Plain text: lines, grapheme boundaries, cell widths and control characters."""
