"""The error that leaves a formula as source, and the limits that raise it."""

MAX_LENGTH = 5000  # characters of source
MAX_TOKENS = 1500  # commands and characters other than blanks, once macros are expanded
MAX_EXPANSION = 10_000  # tokens that macros may produce on the way there
MAX_DEPTH = 25  # groups, arguments and brackets within one another
MAX_CELLS = 600  # table cells, counting those that short rows leave empty
MAX_SPACE = 20  # ems in one space

TOO_DEEP = f"nested more than {MAX_DEPTH} deep"


class TexError(Exception):
    """Why a formula stays source, in a few words for the user."""
