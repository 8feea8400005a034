"""Source to tokens: a command with its backslash, one character, or a blank."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from richinput.tex.errors import MAX_LENGTH, TexError
from richinput.text.controls import visible

_TOKEN = re.compile(r"\\verb([^a-zA-Z\s*]).*?\1|\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)
_MAX_MARKS = 8
_LOOKAHEAD = 80  # tokens; a longer number is read in parts


def printable(text: str) -> str:
    """`text`, unless it has a character that is invisible or acts on the terminal."""
    if not text.isprintable() or visible(text) != text:
        code = next(ord(char) for char in text if not char.isprintable() or visible(char) != char)
        raise TexError(f"unprintable character U+{code:04X}")
    return text


def is_mark(char: str) -> bool:
    return unicodedata.category(char)[0] == "M"


def is_word(token: str) -> bool:
    """Whether `token` is a command spelt with letters."""
    return token[0] == "\\" and token.isascii() and token[1:].isalpha()


def tokenize(source: str) -> list[str]:
    if len(source) > MAX_LENGTH:
        raise TexError(f"longer than {MAX_LENGTH:,} characters")
    source = printable(re.sub(r"[\t\n\r \xa0\u2000-\u200a\u202f\u3000]+", " ", source))
    tokens: list[str] = []
    for match in _TOKEN.finditer(source):
        token = match[0]
        if token == " " and tokens and is_word(tokens[-1]):
            continue
        if not token.isascii() and is_mark(token[0]):
            if not tokens or not tokens[-1][0].isalnum() or len(tokens[-1]) > _MAX_MARKS:
                raise TexError("stray combining mark")
            tokens[-1] += token
        else:
            tokens.append(token)
    return tokens


def untokenize(tokens: list[str]) -> str:
    following = [*tokens[1:], ""]
    return "".join(
        token + " " if is_word(token) and after[:1].isalpha() else token
        for token, after in zip(tokens, following, strict=False)
    )


class Tokens:
    """A stream that can take tokens back. The empty string marks its end."""

    def __init__(self, tokens: list[str]) -> None:
        self._ahead = tokens[::-1]
        self.previous = ""  # the last token read or, if it was a blank, passed over

    def push(self, tokens: Iterable[str]) -> None:
        self._ahead.extend(reversed(list(tokens)))

    def next(self) -> str:
        """The next token, even a blank."""
        self.previous = self._ahead.pop() if self._ahead else ""
        return self.previous

    def upcoming(self, count: int) -> list[str]:
        return self._ahead[: -count - 1 : -1]

    def matching(self, pattern: re.Pattern[str]) -> str:
        """The text that `pattern` matches next, if any, which is taken."""
        match = pattern.match("".join(self.upcoming(_LOOKAHEAD)))
        text = ""
        while match and len(text) < match.end():
            text += self.next()
        return text

    def peek(self) -> str:
        """The token that `take` would return."""
        ahead = self._ahead
        while ahead and ahead[-1] == " ":
            self.next()
        return ahead[-1] if ahead else ""

    def take(self) -> str:
        """The next token that is not a blank."""
        self.peek()
        return self.next()

    def accept(self, token: str) -> bool:
        found = self.peek() == token
        if found:
            self.next()
        return found

    def argument(self, command: str) -> list[str]:
        """One token, or the content of a group, unread."""
        token = self.take()
        if token in ("", "}"):
            raise missing_argument(command)
        return self.until("}") if token == "{" else [token]

    def word(self, command: str) -> str:
        """An argument that is a name or a number."""
        return "".join(self.argument(command)).strip()

    def optional(self) -> list[str] | None:
        return self.until("]") if self.accept("[") else None

    def until(self, closer: str) -> list[str]:
        """The tokens before the next `closer` outside braces, which is taken too."""
        content: list[str] = []
        depth = 0
        while (token := self.next()) != closer or depth:
            depth += (token == "{") - (token == "}")
            if not token or depth < 0:
                raise TexError(f"missing {closer}")
            content.append(token)
        return content


def missing_argument(command: str) -> TexError:
    return TexError(f"missing argument for {command}")
