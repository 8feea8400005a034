"""Switches literal rules off, to see what each one does."""

from contextlib import contextmanager
from unittest.mock import patch

from assist import literal_rules
from richinput.syntax import inlines


def _forget():
    literal_rules._patterns_for.cache_clear()
    literal_rules.is_literal.cache_clear()
    inlines._parse_alone.cache_clear()


@contextmanager
def using(rules):
    try:
        with patch.object(literal_rules, "RULES", rules):
            _forget()
            yield
    finally:
        _forget()


def without(rule):
    return using([other for other in literal_rules.RULES if other is not rule])
