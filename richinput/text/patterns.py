"""Regular expressions and libraries that are loaded when first used, to keep start-up short."""

import re
from importlib import import_module
from typing import Any, cast


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Acts as `re.compile`, but compiles on first use. Call its methods: `re.sub` refuses it."""
    return cast("re.Pattern[str]", _LazyPattern(source, flags))


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        # Once it is stored, later calls go straight to the compiled pattern.
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def lazy_module(name: str) -> Any:
    """Stands for a module until it is used. Give type checkers the real import beside it."""
    return _LazyModule(name)


class _LazyModule:
    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getattr__(self, attribute: str) -> Any:
        module = import_module(self.__name__)
        self.__dict__ = vars(module)  # From now on, its names are found without this method.
        return getattr(module, attribute)
