"""The editor and the stream as Textual widgets. This needs the `textual` extra."""

from importlib.util import find_spec

if find_spec("textual") is None:
    raise ModuleNotFoundError(
        "richinput.textual needs the textual extra: "
        "repeat your install of richinput with [textual] added",
        name="textual",
    )

from richinput.textual.input import MarkdownInput
from richinput.textual.view import MarkdownView

__all__ = ["MarkdownInput", "MarkdownView"]
