import pytest
from hypothesis import given
from hypothesis import strategies as st

from richinput.files.encoding import Encoding, decode_stream

TEXT = "# Café\n\n„Gruß“ – 5 €\n"
CODECS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def read(data, codec=None):
    encoding = Encoding.of(data, codec)
    return encoding, "".join(encoding.decode(data))


@pytest.mark.parametrize(
    "data",
    [TEXT.encode(codec) for codec in CODECS]
    + [f"\ufeff{TEXT}".encode(codec) for codec in ("utf-16-be", "utf-32-be")],
)
def test_each_encoding_is_found_and_written_back(data):
    encoding, text = read(data)
    assert (text, encoding.encode(TEXT)) == (TEXT, data)
    assert bool(encoding.warning(TEXT)) == (not encoding.mark and data != TEXT.encode())


@pytest.mark.parametrize("text", ["plain", "BMW é", "%PDF- é", "\x1b[1mbold\x1b[0m", "end\x1a"])
def test_ascii_and_text_that_starts_like_another_format_are_utf_8(text):
    assert read(text.encode()) == (Encoding(is_guess=True), text)


@pytest.mark.parametrize("marked", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("named", ["cp1251", "utf-8", "utf-16-be"])
def test_a_byte_order_mark_wins_over_a_named_encoding(marked, named):
    assert read(TEXT.encode(marked), named)[1] == TEXT


@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
def test_a_damaged_file_is_read_whole_once_its_encoding_is_named(codec):
    data = f"{TEXT}\udcff{TEXT}".encode(codec, Encoding(codec)._errors)
    encoding, text = read(data, codec)
    assert (text, encoding.encode(text)) == (f"{TEXT}\udcff{TEXT}", data)


def test_an_accent_far_into_a_file_counts():
    assert read(b"a line\n" * 50_000 + b"caf\xe9\n")[1].endswith("café\n")


@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize("size", [1, 2, 3, 5, 100])
def test_a_stream_decodes_alike_however_it_is_cut(codec, size):
    data = TEXT.encode(codec)
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    assert "".join(decode_stream(chunks)) == TEXT


def test_a_stream_gives_text_before_it_ends():
    def chunks():
        yield b"# a\n"
        yield "é b".encode()
        pytest.fail("read too far")

    texts = decode_stream(chunks())
    assert [next(texts), next(texts)] == ["# a\n", "é b"]


@pytest.mark.parametrize("text", ["", "a", "é\n", "abcé"])
@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
def test_short_streams(text, codec):
    assert "".join(decode_stream([text.encode(codec)])) == text


def test_a_damaged_byte_is_named_by_its_line():
    encoding, text = read("“日本語”\r\nnaïve ".encode() + b"\xff.")
    assert text.startswith("“日本語”")
    assert encoding.warning(text).startswith("line 2 has bytes that are not UTF-8")


@pytest.mark.parametrize(
    ("text", "codec"), [("Привет, как дела сегодня", "cp1251"), ("これは日本語の文です", "euc-jp")]
)
def test_another_legacy_encoding_gets_a_warning_and_can_be_named(text, codec):
    data = text.encode(codec)
    guess, misread = read(data)
    assert "--encoding" in guess.warning(misread)
    named, same = read(data, codec)
    assert (same, named.warning(same)) == (text, None)


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0\1\2\3", bytes(range(256)), b"\0" * 64]
)
def test_binary_is_refused(data):
    with pytest.raises(UnicodeError, match="binary"):
        read(data)


@given(st.binary())
def test_whatever_is_accepted_keeps_its_bytes(data):
    try:
        encoding, text = read(data)
    except UnicodeError:
        assert b"\0" in data or data[:2] in (b"\xff\xfe", b"\xfe\xff")
    else:
        assert encoding.encode(text) == data


@pytest.mark.parametrize("data", [b"Some text.\0\n\nAnd more.\n", "café x\n\0- a list\n".encode()])
def test_a_stray_nul_does_not_make_a_file_utf_16(data):
    with pytest.raises(UnicodeError, match="NUL"):
        read(data)


def test_a_stray_byte_does_not_outweigh_a_byte_order_mark():
    assert read("café naïve ".encode("utf-8-sig") + b"\xe9 x\n")[1] == "café naïve \udce9 x\n"
