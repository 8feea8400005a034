"""How often Down changes the draft's height, by block and by span, on the corpus documents.

The caret walks each document from its first row to its last, aiming for one screen column. The
height is that of the whole draft. A key that enters or leaves a display formula, a diagram or an
image is counted apart, since those open whole in both modes. RICHINPUT_CORPUS names the folder
that holds documents/.
"""

import os
import sys
from collections import Counter
from pathlib import Path

from richinput import Config
from richinput.editor import Editor, Surface
from richinput.editor.focus import Focus
from richinput.editor.motion import move_by_rows
from richinput.rendering.leaves import formula_of

TARGET = 1 / 3
# Each terminal width, and the column that the caret aims for. The prompt takes two columns.
WALKS = [(80, 0), (80, 20), (40, 0), (40, 20)]


def height(projection, start, stop):
    """The rows of the pieces from `start` up to `stop`."""
    rows = 0
    while start < stop:
        piece = projection.piece_at(start)
        rows, start = rows + len(piece.rows), piece.stop
    return rows


def is_in_figure(draft, caret):
    start, chunk = draft.chunk_at(caret) or (0, None)
    return chunk and any(
        formula_of(leaf) is not None
        or leaf.language == "mermaid"
        or any(line.text.startswith("![") for line in leaf.lines)
        for leaf in chunk.leaves
        if leaf.lines[0].offset <= caret - start <= leaf.lines[-1].end
    )


def walk(text, reveal, columns, goal):
    """Counts the keys by whether they touch a figure, and whether they change the height."""
    editor = Editor(text, Config(reveal=reveal))
    draft = editor.draft
    draft.parse_through(len(text))
    before = editor.project(Surface(columns - 3), Focus(0))
    keys, caret = Counter(), 0
    while landing := move_by_rows(before, caret, 1, goal):
        after = before.with_caret(landing.position)
        # Only the blocks that the caret leaves and enters can change.
        start = draft.block_at(caret).start
        stop = (draft.block_at(landing.position) or (0, len(text)))[1]
        is_figure = is_in_figure(draft, caret) or is_in_figure(draft, landing.position)
        keys[bool(is_figure), height(before, start, stop) != height(after, start, stop)] += 1
        before, caret = after, landing.position
    return keys


def main():
    paths = sorted(Path(os.environ.get("RICHINPUT_CORPUS", ""), "documents").glob("*.md"))
    if not paths:
        sys.exit("Set RICHINPUT_CORPUS to a folder that holds documents/*.md")
    texts = [path.read_text(encoding="utf-8") for path in paths]
    print("| Columns | Caret's column | By block | By span | Ratio | With figures: block, span |")
    print("|--:|--:|--:|--:|--:|--:|")
    for columns, goal in WALKS:
        shares, with_figures = [], []
        for reveal in ("block", "span"):
            keys = sum((walk(text, reveal, columns, goal) for text in texts), Counter())
            shares.append(keys[False, True] / (keys[False, True] + keys[False, False]))
            with_figures.append(f"{(keys[False, True] + keys[True, True]) / keys.total():.1%}")
        ratio = shares[1] / shares[0]
        cells = [columns, goal, *(f"{share:.1%}" for share in shares)]
        cells += [f"{ratio:.2f}{' MISSED' * (ratio > TARGET)}", ", ".join(with_figures)]
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)


if __name__ == "__main__":
    main()
