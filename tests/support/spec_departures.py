"""Every example of CommonMark and GFM that we read differently with the literal rules off."""

DEPARTURES = {
    "A raw `pre` that is left open would show the page's own line breaks": [148],
    "Escaped square brackets are a formula": [12],
    "A backslash at the end of a line shows": [16, 634, 637, 639],
    "Markdown follows a line that is only a tag": [162, 163, 164, 165, 166, 187, 195, 609],
    "Double brackets are a wiki link": [548, 590],
    "Only http, https, mailto and tel are followed": [500, 596, 598, 599, 601],
    "Only a bare address that starts with http is linked": [
        602, 608, 611, *(f"spec:{number}" for number in range(621, 632)),
        "extensions:19", "extensions:24", "extensions:25",
    ],
    "A table keeps its extra cells, and a short delimiter row still makes one": [
        "spec:203", "spec:204", "extensions:7", "extensions:8",
    ],
    "Strikethrough takes two tildes": ["extensions:17", "extensions:18"],
    "Footnotes are not numbered or moved": ["extensions:23"],
}  # fmt: skip


def name_of(example):
    """CommonMark's examples go by number, and GFM's by file and number."""
    number = example["example"]
    return f"{example['file'].removesuffix('.txt')}:{number}" if "file" in example else number


def departs(example):
    return any(name_of(example) in names for names in DEPARTURES.values())
