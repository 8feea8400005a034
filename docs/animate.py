"""Records docs/editing.gif: real keys typed into a real xterm, on a virtual X screen.

It needs Xvfb, xterm, xdotool and the DejaVu Sans Mono font. Run it with `make animation`.
"""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from PIL import Image, ImageChops, ImageGrab

TARGET = Path(__file__).with_name("editing.gif")
MOST_BYTES = 1_000_000
PROMPT = "import richinput; richinput.prompt('> ', config=richinput.Config(reveal='span'))"
XTERM = ["xterm", "-ti", "vt340", "-tn", "xterm-256color", "-u8", "-geometry", "66x18+0+0"]
XTERM += ["-fa", "DejaVu Sans Mono", "-fs", "13", "-bg", "#1c1c1c", "-fg", "#e4e4e4", "-b", "12"]
XTERM += ["-bw", "0", "-xrm", "XTerm*numColorRegisters: 256"]

# A string is typed, a list holds the names of keys, and a number is a pause in milliseconds.
NEWLINE = ["ctrl+j"]
SCRIPT = [
    *["# Why is the sky blue?", NEWLINE * 2],
    *["Air scatters **short** waves, as $lambda^-4", 900, ["Tab"], 700, ["Tab"], ":", NEWLINE * 2],
    *["$$sigma = (8pi^3)/(3lambda^4)", 1200, ["Tab"], 1000, ["Tab"]],
    *[NEWLINE * 2, 600, "| Colour | nm |", ["Tab"], "Blue", ["Tab"], "450", ["Tab"], "Red"],
    *[["Tab"], "700", ["End"], NEWLINE * 2, "- [x] write", NEWLINE, "revise", 800],
    *[["Up"] * 4, 400, ["Left"] * 2, " or violet", 900],
    *[["ctrl+Home"], 500, ["Down"] * 2, ["Right"] * 20, 500, "er", 600, ["Right"] * 3, 2500],
]


class Recorder:
    def __init__(self, display, window):
        self.display, self.frames, self.durations = display, [], []
        size = xdotool(display, "getwindowgeometry", "--shell", window).split()
        size = dict(line.split("=") for line in size)
        self.box = (0, 0, int(size["WIDTH"]), int(size["HEIGHT"]))

    def grab(self):
        return ImageGrab.grab(self.box, xdisplay=self.display).convert("RGB")

    def hold(self, milliseconds, patience=0.12):
        """Adds a frame once the screen has stood still for `patience` seconds."""
        frame = None
        while frame != (frame := self.grab()):
            time.sleep(patience)
        if self.frames and not ImageChops.difference(frame, self.frames[-1]).getbbox():
            self.durations[-1] += milliseconds
        else:
            self.frames.append(frame)
            self.durations.append(milliseconds)

    def play(self, step):
        if isinstance(step, int):
            self.hold(step, patience=1.5)  # A picture may be on its way.
            return
        for key in step:
            xdotool(self.display, *(("type", "--") if isinstance(step, str) else ("key",)), key)
            self.hold(60 if isinstance(step, str) else 110)

    def save(self):
        """One palette for all frames lets each store only what changed."""
        samples = self.frames[::20] + self.frames[-1:]
        strip = Image.new("RGB", (self.box[2], self.box[3] * len(samples)))
        for number, frame in enumerate(samples):
            strip.paste(frame, (0, self.box[3] * number))
        palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(TARGET, save_all=True, append_images=rest, duration=self.durations, loop=0)


def xdotool(display, *arguments):
    environment = os.environ | {"DISPLAY": display}
    return subprocess.check_output(["xdotool", *arguments], env=environment, text=True, timeout=30)


def started(stack, command, **options):
    process = stack.enter_context(subprocess.Popen(command, **options))
    stack.callback(process.terminate)
    return process


def main():
    with ExitStack() as stack:
        server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
        screen = started(stack, [*server, "-noreset"], stdout=subprocess.PIPE, text=True)
        display = ":" + screen.stdout.readline().strip()
        environment = {"DISPLAY": display, "LANG": "C.UTF-8", "PATH": os.environ["PATH"]}
        started(stack, [*XTERM, "-e", sys.executable, "-c", PROMPT], env=environment)
        window = xdotool(display, "search", "--sync", "--onlyvisible", "--class", "xterm").split()[
            0
        ]
        xdotool(display, "mousemove", "1", "1", "windowfocus", "--sync", window)
        recorder = Recorder(display, window)
        for step in [500, *SCRIPT]:
            recorder.play(step)
        recorder.save()
    size = TARGET.stat().st_size
    print(f"{TARGET.name}: {size:,} bytes, {sum(recorder.durations) / 1000:.0f} seconds")
    if size >= MOST_BYTES:
        sys.exit("That is too large for a README.")


if __name__ == "__main__":
    main()
