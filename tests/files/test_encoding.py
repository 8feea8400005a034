import pytest
from hypothesis import given
from hypothesis import strategies as st

from richinput.files.encoding import decode_stream, detect, doubt

TEXT = "# Café\n\n„Gruß“ – 5 €\n"
CODECS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("codec", CODECS)
def test_each_encoding_is_found_and_written_back(codec):
    data = TEXT.encode(codec)
    encoding = detect(data)
    assert encoding.decode(data) == TEXT
    assert encoding.encode(TEXT) == data
    assert doubt(encoding, TEXT) is None


@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize("size", [1, 2, 3, 5, 100])
def test_a_stream_decodes_alike_however_it_is_cut(codec, size):
    data = TEXT.encode(codec)
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    assert "".join(decode_stream(chunks)) == TEXT


def test_a_stream_gives_text_before_it_ends():
    def chunks():
        yield b"# a\n"
        yield "é".encode()
        pytest.fail("read too far")

    texts = decode_stream(chunks())
    assert [next(texts), next(texts)] == ["# a\n", "é"]


@pytest.mark.parametrize("text", ["", "a", "é", "abcé"])
@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
def test_short_streams(text, codec):
    assert "".join(decode_stream([text.encode(codec)])) == text


def test_damaged_utf_8_is_not_taken_for_windows_1252():
    data = "日本語\r\nnaïve ".encode() + b"\xff"
    encoding = detect(data)
    text = encoding.decode(data)
    assert text.startswith("日本語")
    assert doubt(encoding, text) == "line 2 has bytes that are not UTF-8"


@pytest.mark.parametrize(
    ("text", "codec"), [("Привет, как дела сегодня", "cp1251"), ("これは日本語の文です", "euc-jp")]
)
def test_another_legacy_encoding_is_doubted_and_can_be_named(text, codec):
    data = text.encode(codec)
    assert doubt(detect(data), detect(data).decode(data))
    assert detect(data, codec).decode(data) == text


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0\1\2\3", bytes(range(256)), b"\0" * 64]
)
def test_binary_is_refused(data):
    with pytest.raises(UnicodeError, match="binary"):
        detect(data)


@given(st.binary())
def test_whatever_is_accepted_keeps_its_bytes(data):
    try:
        encoding = detect(data)
        text = encoding.decode(data)
    except UnicodeError:
        assert b"\0" in data or data[:2] in (b"\xff\xfe", b"\xfe\xff")
    else:
        assert encoding.encode(text) == data


@pytest.mark.parametrize("data", [b"Some text.\0\n\nAnd more.\n", "café x\n\0- a list\n".encode()])
def test_a_stray_nul_does_not_make_a_file_utf_16(data):
    with pytest.raises(UnicodeError, match="NUL"):
        detect(data)
