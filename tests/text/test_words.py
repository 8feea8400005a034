import pytest

from richinput.text.words import next_word, previous_word


@pytest.mark.parametrize(
    "spaced",
    [
        "bitte| |prüfen|\n\n|pru\u0308fen",
        "don't| |3.14| |snake_case| |a|-|b",
        "**|bold|**,| |'|apple|'| |(|x|)",
        "我|今|天|。|テスト|で|す",
        "हिन्दी| |भाषा",
        "привет|,| |мир",
        "می\u200cخواهم| |بروم",
        "한국어| |단어",
        "a| |👨\u200d👩\u200d👧| |b",
    ],
)
def test_words_from_either_side(spaced):
    text, expected = spaced.replace("|", ""), [word for word in spaced.split("|") if word.strip()]
    forwards, backwards, end, start = [], [], 0, len(text)
    for _ in expected:
        first, end = next_word(text, end)
        start, last = previous_word(text, start)
        forwards.append(text[first:end])
        backwards.append(text[start:last])
    assert forwards == backwards[::-1] == expected


def test_with_no_word_left_it_is_the_texts_edge():
    assert next_word("a  ", 1) == (3, 3)
    assert previous_word("  a", 2) == (0, 0)


def test_an_endless_word_is_taken_in_parts():
    start, end = next_word("a" * 1_000_000, 500_000)
    assert 499_000 < start < 500_000 < end < 501_000
