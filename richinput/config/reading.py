"""Reads a settings file as people type it. The caller says which options there are."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

from richinput.config.rules import Number, Rule, Table, normalized
from richinput.files.errors import FileError
from richinput.files.text_file import read_text

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

VERSION = 1


def parse_toml(path: Path, text: str) -> TOMLDocument:
    """Raises a FileError that quotes the faulty line."""
    import tomlkit

    try:
        return tomlkit.parse(text)
    except (tomlkit.exceptions.TOMLKitError, RecursionError) as error:
        line = text.split("\n")[getattr(error, "line", 0) - 1 :][0].strip()
        where = f" ({line[:60]})" if line and hasattr(error, "line") else ""
        raise FileError(path, f"is not valid TOML: {error}{where}") from error


def spellings(keys: Iterable[str], name: str) -> list[str]:
    """Picks the keys that mean `name`, as `Thinking-Box` and `thinkingBox` mean `thinking_box`."""
    return [key for key in keys if _letters(key) == _letters(name)]


def _letters(key: str) -> str:
    return re.sub(r"[\s_-]", "", normalized(key))


def version_problem(entries: Mapping[str, object]) -> str | None:
    for key in spellings(entries, "version"):
        try:
            version = Number(1).read(entries[key])
        except ValueError as error:
            return f"version {error}"
        if version != VERSION:
            return f"version {version} is from a later richinput, which alone may change it"
    return None


class Reading:
    """What a file says. Whatever cannot be used is left out of `values` and named in `problems`."""

    def __init__(self, name: str | Path, rules: Mapping[str, Rule]) -> None:
        self.values: dict[str, Any] = {}
        self.problems: list[str] = []
        self.unknown: list[str] = []
        path = Path(name)
        self._path, self._rules = path, rules
        self._names = {_letters(name): name for name in rules}
        try:
            text = read_text(path)
            self._read(parse_toml(path, text).unwrap() if text else {})
        except FileError as error:
            self.problems.append(f"{error}; using the defaults")

    def _report(self, problem: str) -> None:
        self.problems.append(f"{self._path}: {problem}")

    def _read(self, entries: dict[str, Any]) -> None:
        if problem := version_problem(entries):
            self._report(problem)
        for key, value in entries.items():
            if name := self._names.get(_letters(key)):
                self._read_option(name, key, value, first=spellings(entries, name)[0])
            elif _letters(key) != "version":
                self.unknown.append(key)
                for problem in self._near_misses(key, value):
                    self._report(problem)

    def _read_option(self, name: str, key: str, value: object, first: str) -> None:
        rule = self._rules[name]
        if key != first:
            self._report(f"{key} repeats {first}; ignored")
        elif isinstance(rule, Table) and isinstance(value, dict):
            self.values[name] = self._read_table(rule, key, value)
        else:
            try:
                self.values[name] = rule.read(value)
            except ValueError as error:
                self._report(f"{key} {error}; using the default")

    def _read_table(self, rule: Table, key: str, entries: dict[str, Any]) -> dict[str, object]:
        table = {}
        for typed_name, typed_value in entries.items():
            name, value = rule.forgive_entry(typed_name, typed_value)
            if _letters(typed_name) in self._names:
                self._report(f"{typed_name} belongs above the [{key}] line; ignored")
            elif name in table:
                self._report(f"{key} entry {typed_name!r} repeats {name}; ignored")
            else:
                try:
                    table[name] = rule.check_entry(name, value)
                except ValueError as error:
                    self._report(f"{key} {error}; ignored")
        return table

    def _near_misses(self, key: str, value: object) -> Iterator[str]:
        """Complains of an unknown key only if it was surely meant as an option."""
        for inner in value if isinstance(value, dict) else ():
            if name := self._names.get(_letters(key + inner)) or self._names.get(_letters(inner)):
                yield f"{inner} under [{key}] is ignored; put {name} above the first table"
        near = get_close_matches(normalized(key), self._rules, n=1, cutoff=0.8)
        if near and isinstance(value, dict) == isinstance(self._rules[near[0]], Table):
            yield f"{key} is not an option; did you mean {near[0]}?"
