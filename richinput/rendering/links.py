"""Which text of printed output is a hyperlink. The address always shows, beside it or below."""

from __future__ import annotations

import re
from functools import lru_cache
from string import punctuation
from urllib.parse import quote

from richinput.lines.model import HREF, Span
from richinput.lines.spans import divided
from richinput.text.patterns import lazy_pattern

# Terminals ignore or cut a longer one.
_LONGEST = 2000
# A name before an `@`, or a letter that only looks Latin, would make the host read as another.
_PLAIN_ADDRESS = lazy_pattern(
    r"https?://(?:[a-z0-9._-]+|\[[0-9a-f:]+\])(?::[0-9]+)?(?=[/?#]|\Z)|mailto:[!-~]+\Z",
    re.IGNORECASE | re.ASCII,
)
# A browser takes a backslash for a slash, and skips whatever stands before an `@`.
_HOST = lazy_pattern(r"https?:[/\\]*(?:[^/\\?#]*@)?(?:www\.)?([^/\\?#]+)", re.IGNORECASE)
_LIKE_AN_ADDRESS = lazy_pattern(
    r"[^\s\d][.。․．][^\s\d]|\w[.。․．][^\W\d]|\d\.\d+\.\d+\.\d|://|\w@\w"
)
# It ends before the punctuation of its sentence, and before a bracket that it did not open.
_CHARACTER = r"""[^\s<>()\[\]{}"`\u2010-\u206f\u3000-\u303f\uff00-\uffef]"""
_BARE_ADDRESS = lazy_pattern(rf"\bhttps?://(?:{_CHARACTER}|\({_CHARACTER}*\))+(?<![.,;:!?'*])")


@lru_cache(maxsize=256)
def href(target: str) -> str:
    """The word for a role that makes text a link to `target`, or "" if that may not be one."""
    if not (target.isprintable() and _PLAIN_ADDRESS.match(target)):
        return ""
    encoded = quote(target, safe=punctuation.replace("\\", ""))
    return f" {HREF}{encoded}" if len(encoded) <= _LONGEST else ""


def may_mislead(label: str) -> bool:
    """Whether a link's words could be taken for its address."""
    return bool(_LIKE_AN_ADDRESS.search(label))


def other_host(label: str, target: str) -> str:
    """The host that a web link leads to, if its words could be taken for another's address."""
    found = _HOST.match(target)
    if not found:
        return ""
    # Letters that only look Latin are spelled out.
    host = found[1].lower().encode("ascii", "backslashreplace").decode()
    for word in filter(may_mislead, label.lower().split()):
        named = _HOST.match(word) or _HOST.match(f"http://{word}")
        if not named or named[1] != host:
            return host
    return ""


def with_bare_addresses(spans: list[Span]) -> list[Span]:
    """Makes each web address among plain words a link to itself, so that wrapping spoils none."""
    linked = []
    for span in spans:
        if "://" not in span.text or "link" in span.role or "markup" in span.role:
            linked.append(span)
            continue
        for index, piece in enumerate(divided(span, _BARE_ADDRESS)):
            role = piece.role + href(piece.text) if index % 2 else piece.role
            linked.append(piece._replace(role=role))
    return linked
