"""The user's settings: one versioned TOML file that holds what differs from the defaults."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from richinput.config.options import RULES, Config, settings_path
from richinput.config.reading import (
    VERSION,
    Reading,
    parse_toml,
    spellings,
    version_problem,
)
from richinput.config.rules import Table
from richinput.files.errors import FileError, naming
from richinput.files.text_file import TextFile


@dataclass
class Settings:
    config: Config
    problems: list[str]
    unknown: list[str]  # Keys that are kept and mean nothing here.


class SettingsFile:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = Path(settings_path(path))

    def read(self) -> Settings:
        """Never raises: what cannot be used becomes a problem, and keeps its default."""
        reading = Reading(self.path, RULES)
        return Settings(Config(**reading.values), reading.problems, reading.unknown)

    def change(self, name: str, value: object, seen: Config | None = None) -> None:
        """Stores one option and leaves the rest of the file as it is now.

        Of a table, only the entries that differ from `seen` are stored: by default, from the file.
        Raises FileError, and writes nothing, if the file is broken or from a later version.
        """
        file = TextFile(self.path)
        # Older tomlkit would add a key to the end of an unfinished last line.
        document = parse_toml(self.path, file.text and file.text.removesuffix("\n") + "\n")
        entries = document.unwrap()
        if problem := version_problem(entries):
            raise FileError(self.path, problem)
        rule = RULES[name]
        value = rule.check(value)
        is_default = value == getattr(Config(), name)
        keys = spellings(entries, name)
        if is_default and not keys:
            return
        if not spellings(entries, "version"):
            document["version"] = VERSION
        if isinstance(rule, Table) and isinstance(value, dict):
            old = getattr(seen or self.read().config, name)
            _change_table(document, keys[0] if keys else name, rule, old, value)
        else:
            _store(lambda: document, keys, name, None if is_default else value)
        with naming(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        file.save(document.as_string())


def _change_table(
    document: Any, key: str, rule: Table, old: dict[str, Any], new: dict[str, Any]
) -> None:
    """Stores the entries that changed. The others stay as typed, even if they cannot be read."""
    if not isinstance(document.get(key), dict):
        document[key] = {}
    for name in {**old, **new}:
        if new.get(name) != old.get(name):
            keys = [
                each for each in document.get(key, ()) if rule.forgive_entry(each, "")[0] == name
            ]
            _store(lambda: document.setdefault(key, {}), keys, name, new.get(name))
    if document.get(key) == {} and "#" not in document[key].as_string():
        _remove(document, key)


def _store(table: Callable[[], Any], keys: list[str], name: str, value: object) -> None:
    """Leaves `value` under the first of `keys`, the ways that `name` is spelt. None leaves none.

    The table is asked for each time, as tomlkit's view of dotted keys does not outlast a removal.
    """
    for key in keys[value is not None :]:
        _remove(table(), key)
    if value is not None:
        table()[keys[0] if keys else name] = list(value) if isinstance(value, tuple) else value


def _remove(table: Any, key: str) -> None:
    """Deletes `key`. Its comment stays, unless it is one of several dotted keys."""
    from tomlkit.items import Comment, Trivia

    body = getattr(table, "body", None) or getattr(table.value, "body", [])
    places = [index for index, (name, _) in enumerate(body) if name and name.key == key]
    comment = body[places[0]][1].trivia.comment if places else ""
    del table[key]
    if comment:
        body[places[0]] = (None, Comment(Trivia(comment=comment)))
