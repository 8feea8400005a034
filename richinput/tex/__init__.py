"""LaTeX to a checked tree, and that tree to text or MathML."""

# What a chat host may tell its model about writing math.
MATH_GUIDELINE = (
    r"Write mathematics in LaTeX: \( ... \) within a sentence, and \[ ... \] on lines of their own "
    "for a displayed formula. Use standard LaTeX and amsmath commands, and do not put formulas in "
    "code spans or code blocks."
)
