import re

import pytest

from richinput.text.patterns import lazy_pattern


def test_a_pattern_is_compiled_only_when_it_is_used():
    unsound = lazy_pattern("(")
    with pytest.raises(re.error):
        unsound.match("")
    assert lazy_pattern("a+").sub("b", "caat") == "cbt"
