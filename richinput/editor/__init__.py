"""Editing with no toolkit: a draft, its marks, the actions on it and the rows that show it."""

from richinput.editor.draft import Edit
from richinput.editor.editor import Editor, Host, Surface

__all__ = ["Edit", "Editor", "Host", "Surface"]
