"""Every option, with its default and, in its annotation, what it may hold."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Annotated, Literal, get_args, get_origin

from richinput.config.actions import ACTIONS, DEFAULT_KEYS
from richinput.config.rules import (
    OPENERS,
    Choice,
    Color,
    Keys,
    Macros,
    Number,
    Openers,
    Patterns,
    Rule,
    Switch,
    Text,
)


@dataclass(frozen=True, kw_only=True)
class Config:
    """Options for the field, the renderer and the transcript. A bad value is a ValueError."""

    enabled: bool = True
    input: Literal["rich", "source"] = "rich"
    # Auto opens by span in `richinput edit`, and by block elsewhere.
    reveal: Literal["auto", "block", "span"] = "auto"
    # For the inputs that we make. A host's own argument wins.
    editing_mode: Literal["emacs", "vi"] = "emacs"
    assist: bool = True
    pairs: Annotated[str, Openers()] = OPENERS
    literal: Annotated[Sequence[str], Patterns()] = ()
    max_height: Annotated[int | None, Number(1, optional=True)] = None
    fold_lines: Annotated[int, Number(0)] = 40  # 0 never folds.
    dock: bool = False
    keys: Annotated[Mapping[str, str | Sequence[str]], Keys(list(DEFAULT_KEYS))] = field(
        default_factory=dict, hash=False
    )
    # None turns it on in our own prompt and leaves it off in an attached one.
    kitty_keyboard: Annotated[bool | None, Switch(optional=True)] = None

    theme: Literal["auto", "dark", "light"] = "auto"
    # For screen readers. None follows the ACCESSIBLE variable.
    accessible: Annotated[bool | None, Switch(optional=True)] = None
    math: bool = True
    math_preview: bool = True
    macros: Annotated[Mapping[str, str], Macros()] = field(default_factory=dict, hash=False)
    snippets: Annotated[Mapping[str, str], Macros()] = field(default_factory=dict, hash=False)

    graphics: Literal["auto", "off", "kitty", "sixel", "iterm2"] = "auto"
    images: bool = True
    mermaid: bool = True

    block_protocol: bool = False
    thinking_style: Literal["muted", "plain"] = "muted"
    thinking_box: Literal["none", "background", "bordered"] = "none"
    thinking_background: Annotated[str | None, Color()] = None
    thinking_padding_x: Annotated[int, Number(0, 5)] = 1
    thinking_padding_y: Annotated[int, Number(0, 5)] = 0
    thinking_border_color: Annotated[str | None, Color()] = None
    thinking_border: Literal["thin", "thick"] = "thin"
    thinking_rounded: bool = True
    thinking_header: bool = True
    thinking_label: Annotated[str, Text()] = "Thinking"
    thinking_preview_rows: Annotated[int, Number(1, 20)] = 5
    thinking_while: Literal["auto", "preview", "collapse"] = "auto"
    thinking_after: Literal["auto", "collapse", "preview", "full"] = "auto"

    def __post_init__(self) -> None:
        for name, rule in RULES.items():
            try:
                object.__setattr__(self, name, rule.check(getattr(self, name)))
            except ValueError as error:
                raise ValueError(f"{name} {error}") from None

    @classmethod
    def load(cls, path: str | os.PathLike[str] | None = None) -> "Config":
        """Reads the user's settings, or those in `path`. No file is made, and none is needed.

        Whatever cannot be used is named in a warning and keeps its default.
        """
        from richinput.config.reading import Reading  # Most hosts read no file.

        reading = Reading(settings_path(path), RULES)
        for problem in reading.problems:
            warnings.warn(problem, stacklevel=2)
        return cls(**reading.values)

    def keys_for(self, action: str) -> tuple[str, ...]:
        """Returns the key sequences bound to `action`."""
        chosen = self.keys.get(action, ACTIONS[action].keys)
        return (chosen,) if isinstance(chosen, str) else tuple(chosen)


def is_accessible(config: Config) -> bool:
    """Whether output is for a screen reader, so that nothing may be redrawn, animated or boxed."""
    if config.accessible is None:
        return os.environ.get("ACCESSIBLE", "") not in ("", "0")
    return config.accessible


def starts_as_source(config: Config) -> bool:
    return config.input == "source" or is_accessible(config)


def settings_path(path: str | os.PathLike[str] | None = None) -> str:
    """Returns `path`, or the user's own file if it is None."""
    if path is None:
        from platformdirs import user_config_dir

        return os.path.join(user_config_dir("richinput", appauthor=False), "settings.toml")
    return os.fspath(path)


def require_config(value: object) -> Config:
    """Returns what a caller passed as `config`, or raises TypeError if it is not a Config."""
    if not isinstance(value, Config):
        raise TypeError(f"config must be a richinput.Config, not {type(value).__name__}")
    return value


def _rule(annotation: object) -> Rule:
    if annotation is bool:
        return Switch()
    if get_origin(annotation) is Literal:
        return Choice(*get_args(annotation))
    rule: Rule = get_args(annotation)[1]
    return rule


RULES = {option.name: _rule(option.type) for option in fields(Config)}
# For code that only reads a Config and hands it to no host, who could change its tables.
DEFAULTS = Config()
