"""Draws a checked tree as text or MathML."""
