"""Cuts source into tokens. Each is a command with its backslash, one character, or a blank."""

from __future__ import annotations

import re
from collections.abc import Iterable

from richinput.tex.symbols import is_mark, is_word
from richinput.tex.tree import MAX_LENGTH, TexError

_BLANKS = re.compile(r"[\t\n\r \xa0\u2000-\u200a\u202f\u3000]+")
# As in TeX, the blank after a command's name only ends that name.
_TOKEN = re.compile(r"(\\verb([^a-zA-Z *]).*?\2)|(\\[a-zA-Z]+) ?|(\\.|.)")
# A % starts a comment at the start of a line, before words, and before nothing unless it ends a
# number. Any other was meant as a sign, as in `50% + x` or `a % b`, and TeX would lose the rest.
_COMMENT = (
    r"(?P<kept>\\verb([^a-zA-Z *]).*?\2|\\.|\d%|\d %(?= of | *$))|(?:^[ \t]*%|%(?=[ \t\r%]*$"
    r"| *\\(?:label|tag|nonumber)|[^\\{=\n]*?(?:[^\W\d_]{3}|[\u3040-\ud7af]))).*"
)
_MAX_MARKS = 8
_LOOKAHEAD = 80  # tokens; a longer number is read in parts


def printable(text: str) -> str:
    """Returns `text`, or raises if a character of it is invisible or acts on the terminal."""
    if not text.isprintable():
        code = next(ord(char) for char in text if not char.isprintable())
        raise TexError(f"unprintable character U+{code:04X}")
    return text


def without_comments(source: str) -> str:
    """Takes the comments out of a displayed formula."""
    if "%" not in source or len(source) > MAX_LENGTH:
        return source
    return re.sub(_COMMENT, r"\g<kept>", source, flags=re.MULTILINE)


def tokenize(source: str, limit: int = MAX_LENGTH) -> list[str]:
    if len(source) > limit:
        raise TexError(f"longer than {limit:,} characters")
    source = printable(_BLANKS.sub(" ", source))
    tokens = [verb or word or other for verb, _, word, other in _TOKEN.findall(source)]
    return tokens if source.isascii() else _with_marks_joined(tokens)


def _with_marks_joined(tokens: list[str]) -> list[str]:
    joined: list[str] = []
    for token in tokens:
        if not is_mark(token[0]):
            joined.append(token)
        elif joined and joined[-1][0].isalnum() and len(joined[-1]) <= _MAX_MARKS:
            joined[-1] += token
        else:
            raise TexError("stray combining mark")
    return joined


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
        """Takes the next token, even a blank."""
        self.previous = self._ahead.pop() if self._ahead else ""
        return self.previous

    def upcoming(self, count: int) -> list[str]:
        return self._ahead[: -count - 1 : -1]

    def matching(self, pattern: re.Pattern[str]) -> str:
        """Takes the text that `pattern` matches next, if any."""
        match = pattern.match("".join(self.upcoming(_LOOKAHEAD)))
        text = ""
        while match and len(text) < match.end():
            text += self.next()
        return text

    def peek(self) -> str:
        """Passes over blanks, and returns the next token without taking it."""
        ahead = self._ahead
        while ahead and ahead[-1] == " ":
            self.previous = ahead.pop()
        return ahead[-1] if ahead else ""

    def take(self) -> str:
        """Takes the next token that is not a blank."""
        ahead, token = self._ahead, " "
        while token == " ":
            token = ahead.pop() if ahead else ""
        self.previous = token
        return token

    def accept(self, token: str) -> bool:
        found = self.peek() == token
        if found:
            self.next()
        return found

    def argument(self, command: str) -> list[str]:
        """Takes one token, or the tokens inside a group."""
        token = self.take()
        if token in ("", "}"):
            raise missing_argument(command)
        return self.until("}") if token == "{" else [token]

    def word(self, command: str) -> str:
        """Takes an argument that is a name or a number."""
        return "".join(self.argument(command)).replace("\\ ", " ").strip()

    def optional(self) -> list[str] | None:
        return self.until("]") if self.accept("[") else None

    def until(self, closer: str) -> list[str]:
        """Takes the next `closer` outside braces, and returns the tokens before it."""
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
