"""write, view, settings and doctor, on a real pty."""

import subprocess
from pathlib import Path

import pytest
from PIL import Image

from richinput.testing import Key


def test_write_prints_only_the_source(on_pty):
    with on_pty("write", stdout=subprocess.PIPE) as terminal:
        terminal.wait_for_prompt().send("- **é**", Key("c-j"), "$x^2$\r")
        assert terminal.wait() == 0
        assert terminal.process.stdout.read().decode() == "- **é**\n- $x^2$\n"
        assert "• x²" in terminal.text


def test_write_starts_from_piped_text(on_pty):
    Path("draft").write_bytes(b"one\r\ntwo\r\n")
    with open("draft") as draft, on_pty("write", stdin=draft, stdout=subprocess.PIPE) as terminal:
        terminal.wait_for("two").send("!\r")
        assert (terminal.wait(), terminal.process.stdout.read()) == (0, b"one\ntwo!\n")


def test_write_interrupted_prints_nothing(on_pty):
    with on_pty("write", stdout=subprocess.PIPE, stderr=subprocess.PIPE) as terminal:
        terminal.wait_for_prompt().send("abc", Key("c-c"))
        assert (terminal.wait(), terminal.process.communicate()) == (130, (b"", b""))
        assert not terminal.is_raw


def test_write_with_no_terminal_passes_text_through(spawn):
    assert spawn("write").communicate(b"# a\n") == (b"# a\n", b"")


def test_write_refuses_damaged_utf_16(spawn):
    damaged = "a\ud83db".encode("utf-16", "surrogatepass")
    assert b"holds NUL bytes" in spawn("write").communicate(damaged)[1]


def test_view_shows_an_image_from_anywhere(on_pty, home):
    Image.new("RGB", (64, 32), "red").save(home / "outside.png")
    with on_pty("view", "../outside.png") as terminal:
        terminal.wait_for("▀").send("+", "q")
        assert terminal.wait() == 0


def test_view_finds_a_document_s_pictures_beside_it(on_pty, run):
    Path("notes").mkdir()
    Image.new("RGB", (64, 32), "red").save("notes/a.png")
    Path("notes/a.md").write_text("$$x^2$$\n\n![](a.png)\n")
    with on_pty("view", "notes/a.md") as terminal:
        terminal.wait_for("1 of 2").send("n").wait_for("2 of 2").wait_for("▀" * 70).send("q")
        assert terminal.wait() == 0
    Path("plain.md").write_text("Only words.")
    assert "has no image" in run("view", "plain.md")[2]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.BMP", b"BM\0\0\0\0", "is not a PNG"),
        ("a.svg", b"<svg/>", "is not a PNG"),
        ("a.png", b"", "is not a PNG"),
        ("a.md", b"RIFF is a format.", "has no image"),
    ],
)
def test_view_says_why_it_shows_nothing(run, name, data, cause):
    Path(name).write_bytes(data)
    assert cause in run("view", name)[2]


def test_settings_saves_a_change(on_pty, home):
    with on_pty("settings") as terminal:
        terminal.wait_for("Show as").send(Key("down"), Key("right"), "q")
        assert terminal.wait() == 0
    saved = home / "config/richinput/settings.toml"
    assert saved.read_text() == 'version = 1\ninput = "source"\n'


def test_doctor_reports_what_the_terminal_says_and_changes_nothing(on_pty, home):
    with on_pty("doctor", terminal={"background": (255, 255, 255)}) as terminal:
        assert terminal.wait() == 0
        report = " ".join(terminal.text.split())
    for part in ("Background light", "Graphics off the terminal offers no", "Math text", "4ac"):
        assert part in report
    with on_pty("doctor", terminal={"name": "kitty(0.41.1)"}) as terminal:
        assert terminal.wait() == 0
        assert "Graphics kitty protocol Math typeset" in " ".join(terminal.text.split())
    assert [path.name for path in home.rglob("*")] == ["work"]


def test_a_piped_report_has_the_terminals_size(on_pty):
    with on_pty("doctor", columns=50, rows=12, stdout=subprocess.PIPE) as terminal:
        assert terminal.wait() == 0
        assert "50×12" in terminal.process.stdout.read().decode()


def test_doctor_says_how_to_turn_a_feature_on(spawn, home, monkeypatch):
    settings = home / "config/richinput/settings.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text("images = false\nmood = 1\ndock = 7\n")
    monkeypatch.setenv("NO_COLOR", "1")
    out, error = spawn("doctor", text=True).communicate()
    assert (error, "\x1b" in out) == ("", False)
    for part in ("NO_COLOR is set", "`richinput settings`", "mood", "dock must be"):
        assert part in out


@pytest.mark.parametrize("command", ["write", "settings"])
def test_sigterm_leaves_the_terminal_as_it_was(on_pty, command):
    with on_pty(command) as terminal:
        modes = terminal.emulator.modes()
        terminal.wait_for_prompt().send("j").process.terminate()
        assert (terminal.wait(), terminal.is_raw, terminal.emulator.modes()) == (143, False, modes)
        assert "Traceback" not in terminal.text
