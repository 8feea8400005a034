"""Regular expressions for the modules that load before a prompt's first frame."""

import re
from typing import Any, cast


def lazy_pattern(source: str) -> re.Pattern[str]:
    """Acts as `re.compile`, but compiles on first use. Call its methods: `re.sub` refuses it."""
    return cast("re.Pattern[str]", _LazyPattern(source))


class _LazyPattern:
    def __init__(self, source: str) -> None:
        self.pattern = source

    def __getattr__(self, name: str) -> Any:
        # Once it is stored, later calls go straight to the compiled pattern.
        found = vars(self)[name] = getattr(re.compile(self.pattern), name)
        return found
