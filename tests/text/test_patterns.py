import re
import sys

import pytest

from richinput.text.patterns import lazy_module, lazy_pattern


def test_a_pattern_is_compiled_only_when_it_is_used():
    unsound = lazy_pattern("(")
    with pytest.raises(re.error):
        unsound.match("")
    assert lazy_pattern("a+").sub("b", "caat") == "cbt"


def test_a_lazy_module_loads_when_used_and_follows_later_changes(tmp_path, monkeypatch):
    (tmp_path / "seldom_needed.py").write_text("value = 1")
    monkeypatch.syspath_prepend(tmp_path)
    module = lazy_module("seldom_needed")
    assert "seldom_needed" not in sys.modules
    assert module.value == 1
    sys.modules["seldom_needed"].value = 2
    assert module.value == 2
    with pytest.raises(AttributeError, match="seldom_needed"):
        _ = module.missing
    del sys.modules["seldom_needed"]
