"""Sends what libraries print or log to the transcript, so that it cannot land on the input."""

from __future__ import annotations

import logging
import os
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from threading import Thread
from typing import Any, TextIO

from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.patch_stdout import StdoutProxy

_STDERR = 2
_DRAIN_SECONDS = 0.1


class _Proxy(StdoutProxy):
    """Once it is closed, whoever still holds it writes to the stream that it stood for."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(raw=True)
        self._stream = stream

    def write(self, data: str) -> int:
        return self._stream.write(data) if self.closed else super().write(data)

    def flush(self) -> None:
        if self.closed:
            self._stream.flush()


class _Release:
    """Enters `release` inside `pause`, for `with` or `async with`."""

    def __init__(self, pause: Any, release: AbstractContextManager[None]) -> None:
        self._pause, self._release = pause, release

    def __enter__(self) -> None:
        self._pause.__enter__()
        self._release.__enter__()

    def __exit__(self, *error: Any) -> None:
        self._release.__exit__(None, None, None)
        self._pause.__exit__(*error)

    async def __aenter__(self) -> None:
        await self._pause.__aenter__()
        self._release.__enter__()

    async def __aexit__(self, *error: Any) -> None:
        self._release.__exit__(None, None, None)
        await self._pause.__aexit__(*error)


class StrayOutput:
    """Catches the streams that go to the terminal, until `close`. Others are left alone."""

    def __init__(self, app: Application[Any]) -> None:
        self._undo = ExitStack()
        self._pipe: tuple[int, int] | None = None  # Its writing end, and the real standard error.
        has_both = _is_terminal(sys.stdout) and _is_terminal(sys.stderr)
        for name in ("stdout", "stderr"):
            if _is_terminal(getattr(sys, name)):
                self._replace(name, app)
        if has_both and sys.platform != "win32" and os.isatty(_STDERR):
            self._pipe_descriptor()

    def released_during(self, pause: Any) -> _Release:
        """Wraps a pause so that it has the real standard error, as a shell or a pager needs."""
        return _Release(pause, self._released())

    def close(self) -> None:
        self._pipe = None
        self._undo.close()

    @contextmanager
    def _released(self) -> Iterator[None]:
        pipe, self._pipe = self._pipe, None
        if pipe:
            os.dup2(pipe[1], _STDERR)
        try:
            yield
        finally:
            if pipe:
                os.dup2(pipe[0], _STDERR)
                self._pipe = pipe

    def _replace(self, name: str, app: Application[Any]) -> None:
        stream = getattr(sys, name)
        with create_app_session(app.input, app.output):
            proxy = self._undo.enter_context(_Proxy(stream))
        setattr(sys, name, proxy)
        self._undo.callback(setattr, sys, name, stream)
        _move_log_handlers(stream, proxy)
        self._undo.callback(_move_log_handlers, proxy, stream)

    def _pipe_descriptor(self) -> None:
        """Child processes and C libraries write to the descriptor, not to `sys.stderr`."""
        real, (source, sink) = os.dup(_STDERR), os.pipe()
        reader = Thread(target=_copy, args=[source, sys.stderr], daemon=True)
        reader.start()
        self._undo.callback(reader.join, _DRAIN_SECONDS)  # A child may hold the pipe for longer.
        self._undo.callback(os.close, sink)
        self._undo.callback(os.close, real)
        self._undo.callback(os.dup2, real, _STDERR)
        os.dup2(sink, _STDERR)
        self._pipe = sink, real


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not isinstance(stream, StdoutProxy) and stream.isatty()


def _copy(source: int, proxy: TextIO) -> None:
    decoder = getincrementaldecoder("utf-8")("replace")
    with open(source, "rb", buffering=0) as pipe:
        while data := pipe.read(65536):
            proxy.write(decoder.decode(data))
            proxy.flush()


def _move_log_handlers(old: Any, new: Any) -> None:
    """A handler keeps the stream that it was made with."""
    for logger in [logging.root, *logging.root.manager.loggerDict.values()]:
        for handler in getattr(logger, "handlers", ()):
            if isinstance(handler, logging.StreamHandler) and vars(handler).get("stream") is old:
                handler.setStream(new)
