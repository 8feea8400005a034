import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PURE_LAYERS = ["assist", "text", "lines", "syntax", "tex", "rendering", "editor", "transcript"]
DOCUMENT = "# Título\n\n- **a** $x^2$ 😀\n"


def test_the_pure_layers_pass_their_own_tests(wine):
    folders = [f"tests/{layer}" for layer in PURE_LAYERS]
    options = ["-q", "--tb=short", "-p", "skips_under_wine", "-p", "no:cacheprovider"]
    done = wine.run("-X", "utf8", "-m", "pytest", *options, *folders, cwd=ROOT, timeout=1200)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    assert int(re.search(rb"(\d+) passed", done.stdout)[1]) > 500


# Wine regroups a pty's input and drops its escape codes, so these tests write to the console.
WRITE_INPUT = """
import ctypes, struct
def write_input(text):
    units = struct.unpack(f"{len(text.encode('utf-16-le')) // 2}H", text.encode("utf-16-le"))
    records = b"".join(struct.pack("HxxiHHHHI", 1, 1, 1, 0, 0, unit, 0) for unit in units)
    kernel32 = ctypes.windll.kernel32
    count = ctypes.byref(ctypes.c_ulong())
    assert kernel32.WriteConsoleInputW(kernel32.GetStdHandle(-10), records, len(units), count)
"""


PROMPT = """
import pathlib, richinput
session = richinput.MarkdownSession()
keys = iter(["-", " ", "\\U0001f600", "\\x1b\\r", "b", "\\r"])
session.default_buffer.on_text_changed += lambda _: write_input(next(keys, ""))
pathlib.Path("result").write_text(ascii(session.prompt(pre_run=lambda: write_input(next(keys)))))
"""


def test_a_prompt_continues_a_list_and_returns_an_emoji_whole(wine, tmp_path):
    (tmp_path / "ask.py").write_text(WRITE_INPUT + PROMPT)
    with wine.console("ask.py", cwd=tmp_path) as console:
        assert console.wait() == 0, console.text
    assert (tmp_path / "result").read_text() == ascii("- 😀\n- b")


PASTE = """
import pathlib, richinput
session = richinput.MarkdownSession()
def submit(buffer):
    if buffer.text.endswith("end"):
        write_input("\\r")
session.default_buffer.on_text_changed += submit
pathlib.Path("result").write_text(ascii(session.prompt(pre_run=lambda: write_input({!a}))))
"""


@pytest.mark.parametrize("markers", ["{}", "\x1b[200~{}\x1b[201~"], ids=["bare", "bracketed"])
def test_a_paste_of_many_lines_is_not_submitted(wine, tmp_path, markers):
    text = "- (a 😀\r" * 600 + "end"
    (tmp_path / "paste.py").write_text(WRITE_INPUT + PASTE.format(markers.format(text)))
    with wine.console("paste.py", cwd=tmp_path) as console:
        assert console.wait() == 0, console.text
    assert (tmp_path / "result").read_text() == ascii(text.replace("\r", "\n"))


REPLIES = "\x1b[6;20;10t\x1b]11;rgb:ffff/ffff/ffff\x1b\\\x1b[?61;4c"
ASK = """
import os, pathlib, richinput
from richinput.terminal.probe import probe
from richinput.ui.tty.link import TerminalLink

write = os.write
os.write = lambda fd, data: write_input(REPLIES) if data.endswith(b"[c") else write(fd, data)
probed = probe(30)
session = richinput.MarkdownSession()
link = TerminalLink.of(session.app)
link.send = lambda text: write_input(REPLIES + "\\r" * link.capabilities.sixel)
text = session.prompt()
facts = [(found.sixel, found.background) for found in (probed, link.capabilities)]
pathlib.Path("result").write_text(repr([text, *facts]))
"""


def test_windows_terminal_is_asked_what_it_can_do(wine, tmp_path):
    (tmp_path / "ask.py").write_text(f"REPLIES = {REPLIES!a}{WRITE_INPUT}{ASK}")
    with wine.console("ask.py", cwd=tmp_path, env={"WT_SESSION": "1"}) as console:
        assert console.wait() == 0, console.text
    assert (tmp_path / "result").read_text() == repr(["", (True, "light"), (True, "light")])


def test_edit_saves_an_emoji_and_keeps_the_line_ends(wine, tmp_path):
    (tmp_path / "note.md").write_bytes(b"one\r\ntwo\r\n")
    with wine.console("-m", "richinput", "edit", "note.md", cwd=tmp_path) as console:
        console.wait_for("two").send("😀", "\x13", "\x11")
        assert console.wait() == 0, console.text
    assert (tmp_path / "note.md").read_bytes() == "😀one\r\ntwo\r\n".encode()


def test_render_writes_utf8_to_a_pipe(wine):
    done = wine.run("-m", "richinput", "render", input=DOCUMENT.encode())
    assert (done.returncode, done.stderr) == (0, b"")
    lines = done.stdout.decode().splitlines()
    assert (lines[0], lines[-1]) == ("Título", "• a x² 😀")


def test_a_prompt_between_two_pipes_reads_a_line(wine):
    done = wine.run("-c", "import richinput; print(richinput.prompt('> '))", input=b"a line\r\n")
    assert (done.stdout, done.stderr) == (b"a line\r\n", b"")


HEAD = """
import subprocess, sys
command = [sys.executable, "-m", "richinput", "render", "long.md"]
render = subprocess.Popen(command, stdout=subprocess.PIPE)
render.stdout.readline()
render.stdout.close()
sys.exit(render.wait())
"""


def test_render_ends_quietly_when_its_reader_does(wine, tmp_path):
    (tmp_path / "long.md").write_text("A paragraph of a few words.\n\n" * 5000)
    done = wine.run("-c", HEAD, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, b"")


REDIRECTED = """
import subprocess, sys
with open("result", "wb") as result:
    sys.exit(subprocess.call([sys.executable, "-m", "richinput", "write"], stdout=result))
"""


def test_a_redirected_write_draws_characters_and_not_their_bytes(wine, tmp_path):
    with wine.console("-c", REDIRECTED, cwd=tmp_path) as console:
        console.wait_for(">").send("ñQ").wait_for("Q")
        assert "ñ" in console.text
        assert console.send("\r").wait() == 0
    assert (tmp_path / "result").read_bytes() == "ñQ\n".encode()


STREAM = """
import ctypes, pathlib, sys, richinput
kernel32, seen = ctypes.windll.kernel32, set()
def escapes_are_on():
    mode = ctypes.c_ulong()
    kernel32.GetConsoleMode(kernel32.GetStdHandle(-11), ctypes.byref(mode))
    return bool(mode.value & 4)
write = sys.stdout.write
sys.stdout.write = lambda text: seen.add(escapes_are_on()) or write(text)
richinput.stream(["**bold**"])
pathlib.Path("result").write_text(repr([seen, escapes_are_on()]))
"""


def test_stream_turns_escape_processing_on_while_it_writes(wine, tmp_path):
    with wine.console("-c", STREAM, cwd=tmp_path) as console:
        assert console.wait() == 0, console.text
    assert (tmp_path / "result").read_text() == "[{True}, False]"
