"""Takes over from the proxies that `patch_stdout` puts in place of stdout and stderr.

A proxy hands its text to a thread, which prints it some time later. Only its `write` is called in
order with the rest of the program, and a proxy may be made at any time, so the class's is replaced.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.output import Output
from prompt_toolkit.patch_stdout import StdoutProxy

_stock_write = StdoutProxy.write
_takers: list[tuple[Output, Callable[[str, bool], None]]] = []


@contextmanager
def taking_proxied_text(output: Output, take: Callable[[str, bool], None]) -> Iterator[None]:
    """Gives `take` the text that a proxy would print on `output`, and whether the proxy is raw."""
    _takers.append((output, take))
    StdoutProxy.write = _write  # type: ignore[method-assign]
    try:
        yield
    finally:
        _takers.remove((output, take))
        if not _takers:
            StdoutProxy.write = _stock_write  # type: ignore[method-assign]


def _write(self: StdoutProxy, data: str) -> int:
    for output, take in reversed(_takers):
        if _same_destination(output, self._output):
            if data:
                take(data, self.raw)
            return len(data)
    return _stock_write(self, data)


def _same_destination(one: Output, other: Output) -> bool:
    return one is other or (one.stdout is not None and one.stdout is other.stdout)
