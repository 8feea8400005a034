"""The keywords that we pass on to prompt_toolkit, so that a type checker can catch a wrong one.

Only type checkers need this module. A test keeps it in step with prompt_toolkit's signatures.
"""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from typing import TypedDict

from prompt_toolkit.auto_suggest import AutoSuggest
from prompt_toolkit.buffer import BufferAcceptHandler
from prompt_toolkit.clipboard import Clipboard
from prompt_toolkit.completion import Completer
from prompt_toolkit.cursor_shapes import AnyCursorShapeConfig
from prompt_toolkit.document import Document
from prompt_toolkit.enums import EditingMode
from prompt_toolkit.eventloop import InputHook
from prompt_toolkit.filters import FilterOrBool
from prompt_toolkit.formatted_text import AnyFormattedText
from prompt_toolkit.history import History
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindingsBase
from prompt_toolkit.layout import AnyDimension
from prompt_toolkit.layout.controls import GetLinePrefixCallable
from prompt_toolkit.layout.processors import Processor
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.shortcuts.prompt import CompleteStyle, PromptContinuationText
from prompt_toolkit.styles import BaseStyle, StyleTransformation
from prompt_toolkit.validation import Validator
from prompt_toolkit.widgets import SearchToolbar

from richinput.config.options import Config


class _InputKeywords(TypedDict, total=False):
    multiline: FilterOrBool
    wrap_lines: FilterOrBool
    lexer: Lexer | None
    auto_suggest: AutoSuggest | None
    completer: Completer | None
    complete_while_typing: FilterOrBool
    validator: Validator | None
    history: History | None
    input_processors: list[Processor] | None


class AreaKeywords(_InputKeywords, total=False):
    """The keywords of a `TextArea`."""

    password: FilterOrBool
    accept_handler: BufferAcceptHandler | None
    focusable: FilterOrBool
    focus_on_click: FilterOrBool
    read_only: FilterOrBool
    width: AnyDimension
    height: AnyDimension
    dont_extend_height: FilterOrBool
    dont_extend_width: FilterOrBool
    line_numbers: bool
    get_line_prefix: GetLinePrefixCallable | None
    scrollbar: bool
    style: str
    search_field: SearchToolbar | None
    preview_search: FilterOrBool
    prompt: AnyFormattedText
    name: str


class SessionKeywords(_InputKeywords, total=False):
    """The keywords of a `PromptSession`."""

    is_password: FilterOrBool
    vi_mode: bool
    editing_mode: EditingMode
    validate_while_typing: FilterOrBool
    enable_history_search: FilterOrBool
    search_ignore_case: FilterOrBool
    enable_system_prompt: FilterOrBool
    enable_suspend: FilterOrBool
    enable_open_in_editor: FilterOrBool
    complete_in_thread: bool
    reserve_space_for_menu: int
    complete_style: CompleteStyle
    style: BaseStyle | None
    style_transformation: StyleTransformation | None
    swap_light_and_dark_colors: FilterOrBool
    color_depth: ColorDepth | None
    cursor: AnyCursorShapeConfig
    include_default_pygments_style: FilterOrBool
    clipboard: Clipboard | None
    prompt_continuation: PromptContinuationText | None
    rprompt: AnyFormattedText
    bottom_toolbar: AnyFormattedText
    mouse_support: FilterOrBool
    placeholder: AnyFormattedText
    key_bindings: KeyBindingsBase | None
    erase_when_done: bool
    tempfile_suffix: str | Callable[[], str] | None
    tempfile: str | Callable[[], str] | None
    refresh_interval: float
    show_frame: FilterOrBool
    input: Input | None
    output: Output | None
    interrupt_exception: type[BaseException]
    eof_exception: type[BaseException]


class PromptAsyncKeywords(SessionKeywords, total=False):
    """Those of a `MarkdownSession` and of its `prompt_async`."""

    config: Config | None
    draft_file: str | PathLike[str] | None
    default: str | Document
    accept_default: bool
    pre_run: Callable[[], None] | None
    set_exception_handler: bool
    handle_sigint: bool


class PromptKeywords(PromptAsyncKeywords, total=False):
    """Those of a `MarkdownSession` and of its `prompt`."""

    in_thread: bool
    inputhook: InputHook | None
