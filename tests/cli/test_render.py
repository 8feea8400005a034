import os
import re
import subprocess
from pathlib import Path
from select import select

import pytest

import richinput

SOURCE = "### Café\n\n- “one” [a][r]\n- two\n\n| a | b |\n|-|-|\n| $x^2$ | €5 |\n\n[r]: /target\n"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("ends", [["\n"], ["\r\n"], ["\r"], ["\r\n", "\n", "\r"]])
def test_every_way_of_saving_renders_alike(run, codec, ends):
    lines = SOURCE.splitlines()
    saved = "".join(line + ends[number % len(ends)] for number, line in enumerate(lines))
    for text in (saved, saved.rstrip()):
        Path("a.md").write_bytes(text.encode(codec))
        code, out, error = run("render", "a.md")
        assert (code, out) == (0, richinput.render(SOURCE).plain + "\n")
        assert error.count("--encoding") == error.count("\n") == (codec == "cp1252")


def test_width_and_color(run):
    Path("a.md").write_text("**word** " * 9 + "\x1b]0;title\x07")
    plain = run("render", "a.md", "--width", "20")[1]
    assert 15 < max(map(len, plain.split("\n"))) <= 20
    assert "\x1b" not in plain
    colored = run("render", "a.md", "--width", "20", "--color", "always")[1]
    assert colored != plain == re.sub(r"\x1b\[[\d;]*m", "", colored)


def test_a_doubtful_encoding_is_said_and_can_be_named(run):
    Path("a.md").write_bytes("Привет, как дела сегодня".encode("koi8-r"))
    assert "--encoding" in run("render", "a.md")[2]
    assert run("render", "a.md", "--encoding", "KOI8-R") == (0, "Привет, как дела сегодня\n", "")


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        ("Привет, как дела сегодня".encode("cp1251"), "read as Windows-1252"),
        ("a\n“日本語”".encode() + b"\xff.", "line 2 has bytes that are not UTF-8"),
    ],
)
@pytest.mark.parametrize("name", ["a.md", "-"])
def test_a_misreading_is_said_of_a_file_and_of_a_pipe(spawn, data, warning, name):
    Path("a.md").write_bytes(data)
    assert warning in spawn("render", name).communicate(data)[1].decode()


def test_the_working_directory_may_be_gone(run, home):
    (home / "a.md").write_text("text")
    (home / "work").rmdir()
    assert run("render", "../a.md") == (0, "text\n", "")


def test_settings_apply_and_a_bad_one_is_named(run, home):
    settings = home / "config/richinput/settings.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text('math = false\ntheme = "sepia"\n')
    Path("a.md").write_text("$x^2$")
    code, out, error = run("render", "a.md")
    assert (code, out) == (0, "$x^2$\n")
    assert "theme must be" in error


def test_stdin_is_printed_as_it_arrives_in_any_locale(spawn):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    with spawn("render", env=ascii_only, bufsize=0) as process:
        process.stdin.write("### Café\r\n\r\nnext\r\n\r\nlast\r".encode())
        process.stdin.flush()
        assert process.stdout.readline().decode() == "◆ Café\n"
        assert process.communicate(b"\nline") == (b"\nnext\n\nlast\nline\n", b"")


def test_a_closed_pipe_is_quiet(spawn):
    Path("a.md").write_text("line\n\n" * 100)
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn("render", "a.md", stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == (b"", 0)


def test_a_typed_document_is_read_to_its_end_before_streaming_turns_the_echo_off(run, monkeypatch):
    def stream(chunks, **options):
        unread.extend(select([slave], [], [], 0)[0])
        return richinput.stream(chunks, **options)

    (master, slave), unread = os.openpty(), []
    with open(master, "wb", buffering=0) as keyboard, open(slave, encoding="utf-8") as terminal:
        keyboard.write(b"**one**\r\r$x^2$\r\x04")
        monkeypatch.setattr("sys.stdin", terminal)
        monkeypatch.setattr("richinput.cli.render.stream", stream)
        assert (run("render", "-"), unread) == ((0, "one\n\nx²\n", ""), [])


def test_on_a_terminal_it_has_colour_unless_refused(on_pty):
    Path("a.md").write_text("# Title\n")
    with on_pty("render", "a.md") as terminal:
        assert (terminal.wait(), terminal.rows) == (0, ["Title", "━" * 80])
        assert re.search(rb"\x1b\[[\d;]+mTitle", terminal.emulator.written)
    plain = f"Title\r\n{'━' * 80}\r\n".encode()
    with on_pty("render", "--color=never", "a.md", stdin=subprocess.DEVNULL) as terminal:
        assert (terminal.wait(), bytes(terminal.emulator.written)) == (0, plain)


def test_an_answer_with_no_picture_or_math_loads_neither(on_pty):
    Path("a.md").write_text("# A\n\n| b |\n|---|\n| [c](http://d) |\n\n> [!tip] e\n")
    with on_pty("render", "a.md", env={"PYTHONPROFILEIMPORTTIME": "1"}, columns=200) as terminal:
        assert terminal.wait() == 0
        loaded = set(re.findall(r"\| +([\w.]+)$", terminal.text, re.MULTILINE))
    unwanted = {"richinput.media", "richinput.tex", "richinput.config.reading", "wcwidth"}
    assert "richinput.rendering" in loaded and not loaded & unwanted
