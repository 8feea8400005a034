"""How much of the corpus in RICHINPUT_CORPUS becomes a picture, and how fast."""

import json
import os
import statistics
import time
from pathlib import Path

from richinput.pictures.lookup import Pictures
from richinput.pictures.surface import Surface
from richinput.rendering.pictures import PictureRequest

PIXELS = Surface("kitty", rows=40, ink="#dddddd", background="dark")
COLUMNS = 100


def records(name):
    lines = Path(os.environ["RICHINPUT_CORPUS"], name).read_text(encoding="utf-8").split("\n")
    return [json.loads(line) for line in lines if line]


def report(label, kind, sources, surface=PIXELS):
    """Prints a table row, and returns whether each source was drawn."""
    drawn, times = [], []
    for source in sources:
        pictures, request = Pictures(), PictureRequest(kind, source, COLUMNS)
        start = time.perf_counter()
        picture = pictures.settle(surface, lambda: pictures(request))  # noqa: B023
        times.append(time.perf_counter() - start)
        has_pixels = bool(pictures.escapes())
        drawn.append(has_pixels if surface.graphics else bool(picture and picture.rows))
    share, median = sum(drawn) / len(drawn), statistics.median(times) * 1000
    print(f"| {label} | {sum(drawn):,} of {len(drawn):,} ({share:.1%}) | {median:.0f} ms |")
    return drawn


def main():
    formulas, diagrams = records("math-textbook.jsonl"), records("mermaid.jsonl")
    print("| Input | Drawn | Median time |\n|---|---|---|")
    report("Textbook formulas, each as display math", "math", [f["tex"] for f in formulas])
    inline = [formula["tex"] for formula in formulas if not formula["display"]]
    report("Its inline formulas, on one row", "inline-math", inline)
    sources = [diagram["src"] for diagram in diagrams]
    drawn = report("Mermaid examples, as pixels", "mermaid", sources)
    report("Mermaid examples, as text", "mermaid", sources, PIXELS._replace(graphics=None))
    kinds = {diagram["type"] for diagram, ok in zip(diagrams, drawn, strict=True) if ok}
    print(f"\nKinds drawn as pixels: {len(kinds)} of {len({d['type'] for d in diagrams})}")


if __name__ == "__main__":
    main()
