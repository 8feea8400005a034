"""The user's settings: one versioned TOML file that holds what differs from the defaults."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

from richinput.config.options import RULES, Config
from richinput.config.rules import Number, Table, fold
from richinput.files.errors import FileError, naming
from richinput.files.text_file import TextFile

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

VERSION = 1


@dataclass
class Settings:
    config: Config = field(default_factory=Config)
    problems: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)  # Keys that are kept and mean nothing here.


class SettingsFile:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        if path is None:
            from platformdirs import user_config_path

            path = user_config_path("richinput", appauthor=False) / "settings.toml"
        self.path = Path(path)

    def read(self) -> Settings:
        """Never raises: what cannot be used becomes a problem, and keeps its default."""
        try:
            text = TextFile(self.path).text
            entries = self._parse(text).unwrap() if text else {}
        except FileError as error:
            return Settings(problems=[f"{error}; using the defaults"])
        settings = _interpret(entries)
        settings.problems = [f"{self.path}: {problem}" for problem in settings.problems]
        return settings

    def change(self, name: str, value: object, seen: Config | None = None) -> None:
        """Store one option and leave the rest of the file as it is now.

        Of a table, only the entries that differ from `seen` are stored: by default, from the file.
        Raises FileError, and writes nothing, if the file is broken or from a later version.
        """
        file = TextFile(self.path)
        # Older tomlkit would add a key to the end of an unfinished last line.
        document = self._parse(file.text and file.text.removesuffix("\n") + "\n")
        entries = document.unwrap()
        if problem := _version_problem(entries):
            raise FileError(self.path, problem)
        rule = RULES[name]
        value = rule.check(value)
        is_default = value == getattr(Config(), name)
        spellings = _spellings(entries, name)
        if is_default and not spellings:
            return
        if not _spellings(entries, "version"):
            document["version"] = VERSION
        key = spellings[0] if spellings else name
        if isinstance(rule, Table) and isinstance(value, dict):
            old = getattr(seen or _interpret(entries).config, name)
            _change_table(document, key, rule, old, value)
        else:
            for spelling in spellings[0 if is_default else 1 :]:
                _remove(document, spelling)
            if not is_default:
                document[key] = value
        with naming(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        file.save(document.as_string())

    def _parse(self, text: str) -> TOMLDocument:
        import tomlkit

        try:
            return tomlkit.parse(text)
        except (tomlkit.exceptions.TOMLKitError, RecursionError) as error:
            line = text.split("\n")[getattr(error, "line", 0) - 1 :][0].strip()
            where = f" ({line[:60]})" if line and hasattr(error, "line") else ""
            raise FileError(self.path, f"is not valid TOML: {error}{where}") from error


def _option_name(key: str) -> str:
    """`Thinking-Box`, `thinking box` and `thinkingBox` all mean `thinking_box`."""
    letters = re.sub(r"[\s_-]", "", fold(key))
    return next((name for name in (*RULES, "version") if name.replace("_", "") == letters), key)


def _spellings(entries: dict[str, Any], name: str) -> list[str]:
    return [key for key in entries if _option_name(key) == name]


def _version_problem(entries: dict[str, Any]) -> str | None:
    for key in _spellings(entries, "version"):
        try:
            version = Number(1).read(entries[key])
        except ValueError as error:
            return f"version {error}"
        if version != VERSION:
            return f"version {version} is from a later richinput, which alone may change it"
    return None


def _interpret(entries: dict[str, Any]) -> Settings:
    values: dict[str, Any] = {}
    problems = [problem] if (problem := _version_problem(entries)) else []
    unknown = []
    for key, value in entries.items():
        name = _option_name(key)
        rule = RULES.get(name)
        if rule is None:
            if name != "version":
                unknown.append(key)
                problems += _near_misses(key, value)
        elif key != (first := _spellings(entries, name)[0]):
            problems.append(f"{key} repeats {first}; ignored")
        elif isinstance(rule, Table) and isinstance(value, dict):
            values[name] = _read_table(rule, key, value, problems)
        else:
            try:
                values[name] = rule.read(value)
            except ValueError as error:
                problems.append(f"{key} {error}; using the default")
    return Settings(Config(**values), problems, unknown)


def _read_table(
    rule: Table, key: str, entries: dict[str, Any], problems: list[str]
) -> dict[str, object]:
    table = {}
    for typed_name, typed_value in entries.items():
        name, value = rule.forgive_entry(typed_name, typed_value)
        if _option_name(typed_name) in RULES:
            problems.append(f"{typed_name} belongs above the [{key}] line; ignored")
            continue
        if name in table:
            problems.append(f"{key} entry {typed_name!r} repeats {name}; ignored")
            continue
        try:
            table[name] = rule.check_entry(name, value)
        except ValueError as error:
            problems.append(f"{key} {error}; ignored")
    return table


def _near_misses(key: str, value: object) -> Iterator[str]:
    """An unknown key is left in peace, unless it was surely meant as an option."""
    if isinstance(value, dict):
        for inner in value:
            if names := {_option_name(inner), _option_name(key + inner)} & RULES.keys():
                yield f"{inner} under [{key}] is ignored; put {max(names)} above the first table"
    near = get_close_matches(fold(key), RULES, n=1, cutoff=0.8)
    if near and isinstance(value, dict) == isinstance(RULES[near[0]], Table):
        yield f"{key} is not an option; did you mean {near[0]}?"


def _change_table(
    document: Any, key: str, rule: Table, old: dict[str, Any], new: dict[str, Any]
) -> None:
    """Other entries stay as they were typed, even those that could not be read."""
    if not isinstance(document.get(key), dict):
        document[key] = {}
    for name in {**old, **new}:
        if (value := new.get(name)) == old.get(name):
            continue
        # Looked up each time: tomlkit's view of dotted keys does not outlast a removal.
        typed = document.setdefault(key, {})
        spellings = [each for each in typed if rule.forgive_entry(each, "")[0] == name]
        for spelling in spellings[0 if value is None else 1 :]:
            _remove(document[key], spelling)
        if value is not None:
            written = list(value) if isinstance(value, tuple) else value
            document[key][spellings[0] if spellings else name] = written
    if document.get(key) == {} and "#" not in document[key].as_string():
        _remove(document, key)


def _remove(table: Any, key: str) -> None:
    """Its comment stays, unless it is one of several dotted keys."""
    from tomlkit.items import Comment, Trivia

    body = getattr(table, "body", None) or getattr(table.value, "body", [])
    places = [index for index, (name, _) in enumerate(body) if name and name.key == key]
    comment = body[places[0]][1].trivia.comment if places else ""
    del table[key]
    if comment:
        body[places[0]] = (None, Comment(Trivia(comment=comment)))
