"""The private cache from which a Buffer hands out its `document`."""

from __future__ import annotations

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.cache import FastDictCache
from prompt_toolkit.document import Document


def replace_documents(buffer: Buffer, replacement: Callable[[Document], Document]) -> None:
    """Makes `buffer.document` the `replacement` of the stock one.

    The buffer then remembers two documents, where it would keep the last ten texts alive.
    """
    buffer._document_cache = FastDictCache(lambda *state: replacement(Document(*state)), size=1)
