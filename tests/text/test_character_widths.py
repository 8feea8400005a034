from hypothesis import given
from hypothesis import strategies as st
from wcwidth import iter_graphemes

from richinput.text.metrics import character_widths, cluster_width, is_narrow

TRICKY = "aé漢かカｶﾞ한\u1112\u1161\u11ab\u0301\u200d\ufe0f❤👍🏽🇫🇷กำक्षسل\u0600。"


@given(st.text(st.sampled_from(TRICKY), min_size=1, max_size=5))
def test_the_quick_measure_agrees_with_the_segmenter(text):
    if widths := character_widths(text):
        assert [*widths] == [cluster_width(part, "code-points") for part in iter_graphemes(text)]


def test_ordinary_text_of_any_script_is_measured_quickly():
    assert character_widths("a漢한س") == bytes([1, 2, 2, 1])
    assert character_widths("e\u0301") is None


def test_whatever_is_taken_to_be_narrow_is():
    narrow = "".join(filter(is_narrow, map(chr, range(0xA0, 0x1D800))))
    assert len(narrow) > 3000 and character_widths(narrow) == b"\1" * len(narrow)
