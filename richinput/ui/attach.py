"""`attach`: the preview for a PromptSession or TextArea that the host made."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, get_app_or_none
from prompt_toolkit.filters import Condition, Filter, FilterOrBool, to_filter
from prompt_toolkit.layout import BufferControl, Window
from prompt_toolkit.widgets import TextArea

from richinput.config.options import Config
from richinput.ui.control.mount import Mount
from richinput.ui.field.addons import Deferred, ImagePaste, TerminalUse
from richinput.ui.field.state import Field, HostKind
from richinput.ui.field.submission import Submission
from richinput.ui.keys.vi import ViRepeat
from richinput.ui.toolkit.application import existing_input, existing_output, what_is_missing
from richinput.ui.toolkit.buffers import keep_two_documents
from richinput.ui.tty.plain_input import is_switched_off, terminal_is_able

if TYPE_CHECKING:
    from richinput.ui.pictures.addon import FieldPictures

# Our control stands in for these, so a host's own versions would be lost.
_REPLACED = ("create_content", "preferred_height", "mouse_handler")
# Our control keeps its attachment under this name, for a second `attach` to find.
_ATTACHMENT = "_richinput_attachment"


class Attachment:
    """The host's handle on its preview. It is safe to use even where there is no preview."""

    def __init__(
        self,
        host: PromptSession[Any] | TextArea,
        kind: HostKind,
        config: Config | None,
        enabled: FilterOrBool,
    ) -> None:
        self._host = host
        self._enabled: Filter = to_filter(enabled)
        self._suspensions = 0
        self._mount: Mount | None = None
        has_input = isinstance(host, PromptSession) and bool(existing_input(host))
        has_output = isinstance(host, PromptSession) and bool(existing_output(host))
        is_on = Condition(lambda: bool(self._mount) and not self._suspensions and self._enabled())
        window = None if is_switched_off() else _usable_window(host)
        self._field = Field(
            host.buffer if isinstance(host, TextArea) else host.default_buffer,
            kind,
            config,
            is_on if has_input or has_output else is_on & terminal_is_able(),
        )
        app = host.app if isinstance(host, PromptSession) else None
        self._submission = Submission(self._field, lambda: self._pictures.access, app)
        if window is None:
            self._field.close()
            return
        self._field.addons.append(TerminalUse(self._field, has_input))
        if kind in HostKind.OWN:
            self._field.take_over_undo()
            keep_two_documents(self._field.buffer)
            self._field.addons.append(ViRepeat(self._field))
        if kind is HostKind.OWN_PROMPT:
            self._field.addons.append(ImagePaste(self._field, self.allow_image))
        self._mount = Mount(window, self._field)
        vars(self._mount.control)[_ATTACHMENT] = self
        if isinstance(host, TextArea):
            host.control = self._mount.control
        self._field.addons.append(Deferred(self._field, lambda: self._pictures))
        self._redraw()

    @property
    def loaded_images(self) -> tuple[str, ...]:
        """The real paths of the draft's images that have been read and are shown."""
        return self._pictures.loaded_images

    @property
    def submitted_images(self) -> tuple[str, ...]:
        """The real paths of the images in the text that was last submitted, in order.

        It holds those that may be read, shown or not, and is empty after an aborted prompt. The
        first use after a submit waits while the files are checked.
        """
        return self._submission.images()

    def allow_image(self, path: str | os.PathLike[str]) -> None:
        """Give consent to read this exact file, such as a clipboard image that the host wrote.

        The consent ends if the file changes. Raises ValueError if it is missing or too large.
        """
        from richinput.media.jobs import PictureError

        try:
            self._pictures.access.grant(os.path.abspath(os.path.expanduser(path)))
        except PictureError as error:
            raise ValueError(f"{os.fspath(path)}: {error}") from None
        self._redraw()

    def newline(self) -> None:
        """Break the line, continuing its list or quote. For a host's own newline binding."""
        self._field.run("newline")

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Turn the preview and assistance off in a `with` block, as for a yes/no question."""
        self._suspensions += 1
        self._redraw()
        try:
            yield
        finally:
            self._suspensions -= 1
            self._redraw()

    def detach(self) -> None:
        """Give the host back what it had. Anything that it has replaced since is left alone."""
        self._submission.close()
        mount, self._mount = self._mount, None
        if mount:
            mount.remove()
            self._redraw()
            del vars(mount.control)[_ATTACHMENT]
            if isinstance(self._host, TextArea) and self._host.control is mount.control:
                self._host.control = mount.control.native

    @cached_property
    def _pictures(self) -> FieldPictures:
        from richinput.ui.pictures.addon import FieldPictures

        return FieldPictures(self._field)

    def _update(self, config: Config | None, enabled: FilterOrBool | None = None) -> None:
        if config is not None:
            self._field.editor.config = config
        if enabled is not None:
            self._enabled = to_filter(enabled)
        if config is not None or enabled is not None:
            self._redraw()

    def _redraw(self) -> None:
        app = self._host.app if isinstance(self._host, PromptSession) else get_app_or_none()
        if app:
            app.invalidate()


def attach(
    host: PromptSession[Any] | TextArea,
    *,
    config: Config | None = None,
    enabled: FilterOrBool | None = None,
) -> Attachment:
    """Give `host` a live preview and typing assistance, while `enabled`.

    A host that has them already keeps its attachment, which takes any options given here.
    """
    if not isinstance(host, PromptSession | TextArea):
        if any(kind.__module__.startswith("textual.") for kind in type(host).__mro__):
            raise TypeError(
                "attach is for prompt_toolkit; in Textual, use richinput.textual.MarkdownInput"
            )
        raise TypeError(f"attach needs a PromptSession or a TextArea, not {type(host).__name__}")
    window = input_window(host)
    existing: Attachment | None = getattr(window and window.content, _ATTACHMENT, None)
    if existing is None:
        kind = HostKind.ATTACHED_AREA if isinstance(host, TextArea) else HostKind.ATTACHED_PROMPT
        return Attachment(host, kind, config, True if enabled is None else enabled)
    existing._update(config, enabled)
    return existing


def input_window(host: PromptSession[Any] | TextArea) -> Window | None:
    if isinstance(host, TextArea):
        return host.window
    windows = host.app.layout.find_all_windows()
    buffer = host.default_buffer
    return next((w for w in windows if getattr(w.content, "buffer", None) is buffer), None)


def _usable_window(host: PromptSession[Any] | TextArea) -> Window | None:
    window = input_window(host)
    control = window and window.content
    is_stock = isinstance(control, BufferControl) and all(
        getattr(getattr(control, name), "__func__", None) is getattr(BufferControl, name)
        for name in _REPLACED
    )
    if isinstance(host, TextArea):
        problem = what_is_missing(get_app(), host.buffer)
    else:
        problem = what_is_missing(host.app, host.default_buffer)
    if not is_stock:
        found = type(control).__name__ if control else "no control for its buffer"
        problem = f"richinput needs a stock BufferControl, and this input has {found}"
    if problem:
        warnings.warn(f"{problem}: the input stays as it is", RuntimeWarning, stacklevel=4)
    return None if problem else window
