"""LaTeX to a checked tree, and that tree to text or MathML."""
