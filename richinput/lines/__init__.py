"""Styled lines with no width, and the rows that they wrap to."""
