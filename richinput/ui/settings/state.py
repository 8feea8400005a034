"""Where the user is in the menu, and what each step does to the settings."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal

from richinput.config.settings_file import SettingsFile
from richinput.files.errors import FileError
from richinput.ui.settings.catalog import ColorEntry, Entry, sections

CUSTOM = "hex…"


class MenuState:
    """`config` holds what was chosen. `trial`, for the sample, adds the value being looked at."""

    def __init__(self, file: SettingsFile) -> None:
        self._file = file
        settings = file.read()
        self.config = self.trial = settings.config
        self.problem = "; ".join(settings.problems)
        self.mode: Literal["list", "pick", "type"] = "list"
        self.light = False  # The background, for which fills to offer.
        self.position = 0
        self.picked = 0

    @property
    def entries(self) -> list[Entry]:
        return [entry for entries in sections(self.config).values() for entry in entries]

    @property
    def entry(self) -> Entry:
        return self.entries[self.position]

    @property
    def choices(self) -> dict[str, object]:
        choices = self.entry.choices(self.light)
        if isinstance(self.entry, ColorEntry) and self.mode == "pick":
            choices[CUSTOM] = self._value
        return choices

    def move(self, steps: int) -> None:
        self.problem = ""
        if self.mode == "pick":
            self.picked = min(max(0, self.picked + steps), len(self.choices) - 1)
            self._try([*self.choices.values()][self.picked])
        else:
            self.position = min(max(0, self.position + steps), len(self.entries) - 1)

    def cycle(self, steps: int) -> None:
        if values := [*self.choices.values()]:
            place = values.index(self._value) + steps if self._value in values else 0
            self._choose(values[place % len(values)])

    def reset(self) -> None:
        self._choose(self.entry.default(self.config))

    def open(self) -> None:
        """Offer the entry's values, or take the one that is selected."""
        self.problem = ""
        if not self.choices or (self.mode == "pick" and [*self.choices][self.picked] == CUSTOM):
            self.mode = "type"
        elif self.mode == "pick":
            self._choose([*self.choices.values()][self.picked])
        elif len(self.choices) == 2:
            self.cycle(1)
        else:
            self.mode = "pick"
            self.picked = [*self.choices.values()].index(self._value)

    def type(self, text: str, *, done: bool) -> None:
        """Try `text` as it is typed. It is only called wrong once it is `done`."""
        self.problem = ""
        try:
            value = self.entry.from_text(self.config, text)
        except ValueError as error:
            if done:
                self.problem = f"{self.entry.option} {error}"
        else:
            (self._choose if done else self._try)(value)

    def cancel(self) -> None:
        self.mode, self.trial, self.problem = "list", self.config, ""

    @property
    def _value(self) -> object:
        return getattr(self.config, self.entry.option)

    def _try(self, value: Any) -> None:
        self.trial = replace(self.config, **{self.entry.option: value})

    def _choose(self, value: object) -> None:
        entry, seen = self.entry, self.config
        self._try(value)
        self.config = self.trial
        self.cancel()
        if entry in self.entries:
            self.position = self.entries.index(entry)
        try:
            self._file.change(entry.option, value, seen)
        except FileError as error:
            self.problem = f"Not saved: {error}"
