"""Sends what libraries print or log to the transcript, so that it cannot land on the input."""

from __future__ import annotations

import os
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from io import TextIOWrapper
from threading import Thread
from typing import Any, TextIO

from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.patch_stdout import StdoutProxy

_STDERR = 2
_DRAIN_SECONDS = 0.1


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
        streams = {sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__}
        files = [each for each in streams if isinstance(each, TextIOWrapper) and not each.closed]
        terminals = [each for each in files if each.isatty()]
        if terminals:
            with create_app_session(app.input, app.output):
                proxy = self._undo.enter_context(StdoutProxy(raw=True))
            for stream in terminals:
                self._divert(stream, proxy)
        # With standard output redirected, the input itself is drawn on standard error.
        if sys.__stdout__ in terminals and sys.__stderr__ in terminals and sys.platform != "win32":
            self._pipe_descriptor(sys.__stderr__)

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

    def _divert(self, stream: TextIO, proxy: StdoutProxy) -> None:
        """Shadows the stream's own method, since a logger keeps the stream that it was given.

        prompt_toolkit draws through the stream's buffer, and so is not diverted.
        """
        stream.flush()
        own = vars(stream)
        self._undo.callback(own.update, {"write": own["write"]} if "write" in own else {})
        self._undo.callback(own.pop, "write", None)
        own["write"] = proxy.write

    def _pipe_descriptor(self, stderr: TextIO) -> None:
        """Child processes and C libraries write to the descriptor, not to `sys.stderr`."""
        real, (source, sink) = os.dup(_STDERR), os.pipe()
        reader = Thread(target=_copy, args=[source, stderr], daemon=True)
        reader.start()
        self._undo.callback(reader.join, _DRAIN_SECONDS)  # A child may hold the pipe for longer.
        self._undo.callback(os.close, sink)
        self._undo.callback(os.close, real)
        self._undo.callback(os.dup2, real, _STDERR)
        os.dup2(sink, _STDERR)
        self._pipe = sink, real


def _copy(source: int, stream: TextIO) -> None:
    decoder = getincrementaldecoder("utf-8")("replace")
    with open(source, "rb", buffering=0) as pipe:
        while data := pipe.read(65536):
            stream.write(decoder.decode(data))
            stream.flush()
