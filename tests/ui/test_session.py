"""Our own prompt, on a real pty."""

import subprocess
import sys

import pytest
from terminal_process import TerminalProcess

from richinput.testing import Key, Raw

PROMPTS = """
import richinput
session = richinput.MarkdownSession("> ")
while True:
    print("got", ascii(session.prompt()))
"""
ONCE = "import richinput; print('got', ascii(richinput.prompt('> ')))"
ATTACHED = """
import prompt_toolkit, richinput
session = prompt_toolkit.PromptSession("> ")
richinput.attach(session)
print("got", ascii(session.prompt()))
"""
UNTOUCHED = {"wrap": True, "cursor": True}
UNTOUCHED |= dict.fromkeys(("mouse", "alternate", "paste", "kitty_keyboard"), False)


def ready(terminal):
    return terminal.wait_for(lambda: terminal.emulator.kitty_keyboard)


def assert_restored(terminal):
    assert terminal.emulator.modes() == UNTOUCHED
    assert not terminal.is_raw


@pytest.fixture(scope="module")
def prompts():
    with TerminalProcess.python(PROMPTS, rows=50) as terminal:
        yield terminal


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([Raw("hello\r")], "hello"),
        ([Raw("red\rblue"), "\r"], "red\nblue"),
        ([Raw("green\rblue\r"), "!\r"], "green\nblue\n!"),
        ([Raw("- a\r\n- (b\r\n\tc"), "\r"], "- a\n- (b\n\tc"),
        ([Raw("f(x"), "\r"], "f(x"),
        (["g(", Raw("x) y\r")], "g(x) y"),
        (["h(", Raw("x)\ry"), "\r"], "h(x)\ny"),
        (["$", Raw("\\al\t"), "\r"], "$\\alpha$"),
        ([Raw("- one\x1b[13;2utwo\r")], "- one\n- two"),
        ([Raw("ac\x1b[Db\r")], "abc"),
        (["b", Raw("\x1b[97;5u"), "a!\r"], "a!b"),
        (["- x", Key("s-enter"), "y", Key("a-enter"), "z\r"], "- x\n- y\n- z"),
    ],
)
def test_bursts_and_keys(prompts, steps, expected):
    ready(prompts).send(*steps).wait_for(f"got {expected!a}")


def test_a_line_entered_before_the_prompt_is_up_is_submitted():
    with TerminalProcess.python(PROMPTS) as terminal:
        terminal.send(Raw("ahead\r")).wait_for("got 'ahead'")
        ready(terminal).send("a\nb\r").wait_for(r"got 'a\nb'")


def test_a_long_burst_is_one_paste_and_few_frames():
    code = """
import richinput
session = richinput.MarkdownSession()
text = session.prompt(bottom_toolbar=lambda: f"{len(session.default_buffer.text)} long")
print("got", text == "line (x\\n" * 2000 + "!", session.app.render_counter < 20)
"""
    with TerminalProcess.python(code) as terminal:
        ready(terminal).send(Raw("line (x\r" * 2000)).wait_for("16000 long")
        terminal.send(Key("end"), "!").wait_for("16001 long")
        terminal.send("\r").wait_for("got True True")


@pytest.mark.parametrize("key", ["c-c", "c-d", "enter"])
def test_the_terminal_is_restored_however_the_prompt_ends(key):
    code = "import richinput; richinput.prompt(mouse_support=True)"
    with TerminalProcess.python(code) as terminal:
        ready(terminal).send(Key(key)).wait()
        assert_restored(terminal)


@pytest.mark.parametrize("crash", ["sys.exit(3)", "task.cancel()", "1 / 0"])
def test_the_terminal_is_restored_when_the_host_crashes(crash):
    code = f"""
import asyncio, sys, richinput
async def main():
    session = richinput.MarkdownSession()
    typed = asyncio.Event()
    session.default_buffer.on_text_insert += lambda _: typed.set()
    task = asyncio.create_task(session.prompt_async())
    await typed.wait()
    {crash}
    await task
asyncio.run(main())
"""
    with TerminalProcess.python(code) as terminal:
        assert ready(terminal).send("x").wait() != 0
        assert_restored(terminal)


def test_suspending_gives_the_terminal_back_and_resuming_takes_it_again(tmp_path):
    (tmp_path / "host.py").write_text(ONCE)
    shell = ["bash", "--norc", "--noediting", "+o", "history", "-i"]
    with TerminalProcess(shell, cwd=tmp_path, env={"PS1": "$ "}) as terminal:
        ready(terminal.wait_for("$").send(Raw(f"{sys.executable} host.py\r")))
        terminal.send("- a", Key("c-z")).wait_for("Stopped")
        assert_restored(terminal)
        ready(terminal.send(Raw("fg\r"))).send(Key("s-enter"), "b\r").wait_for(r"got '- a\n- b'")


def test_the_editor_gets_a_plain_terminal(tmp_path):
    editor = tmp_path / "editor.sh"
    editor.write_text('echo "editing ${1##*.}"; read line; echo "$line" >> "$1"')
    with TerminalProcess.python(ONCE, env={"EDITOR": f"sh {editor}"}) as terminal:
        ready(terminal).send("# a", Key("c-x c-e")).wait_for("editing md")
        assert_restored(terminal)
        terminal.send("b\r").wait_for("got '# ab'")


def test_patch_stdout_prints_above_the_preview():
    code = """
import richinput
from prompt_toolkit.patch_stdout import patch_stdout
session = richinput.MarkdownSession("> ")
session.default_buffer.on_text_insert += lambda _: print("news")
with patch_stdout():
    session.prompt(default="**a**\\n\\n")
"""
    with TerminalProcess.python(code) as terminal:
        ready(terminal).send("b").wait_for(lambda: terminal.rows == ["news", "> a", "", "  b"])
        ready(terminal)


def test_replies_still_on_their_way_never_reach_the_next_reader():
    code = """
import richinput
session = richinput.MarkdownSession()
session.app.after_render += lambda app: app.is_done or app.loop.call_soon(app.exit)
session.prompt()
print("got", ascii(input("next")))
"""
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for("next").send("x\r").wait_for("got 'x'")


SPIED = """
import richinput
from richinput.ui.tty.link import TerminalLink
waits, stock = [], TerminalLink.wait_for
TerminalLink.wait_for = lambda *given: (waits.append(given[2]), stock(*given))
session = richinput.MarkdownSession("> ")
session.app.after_render += lambda app: app.is_done or app.loop.call_soon(app.exit)
session.prompt()
print("got", ascii(input("next")), sum(waits) <= 0.25)
"""


@pytest.mark.parametrize("replies", ["", "\x1b[1;1R"], ids=["none", "cursor only"])
def test_a_terminal_that_ignores_our_queries_hardly_delays_the_exit(replies):
    with TerminalProcess.python(SPIED, answer=False) as terminal:
        terminal.wait_for(lambda: b"\x1b[?2004l" in terminal.emulator.written).send(Raw(replies))
        terminal.wait_for("next").send("x\r").wait_for("got 'x' True")


def test_replies_that_trail_the_cursor_report_are_awaited():
    code = SPIED.replace("waits.append(given[2])", "print('waiting', flush=True)")
    code = code.replace("stock(*given)", "stock(*given[:2], 20)")
    with TerminalProcess.python(code, answer=False) as terminal:
        terminal.wait_for(lambda: b"\x1b[?2004l" in terminal.emulator.written)
        terminal.send(Raw("\x1b[1;1R")).wait_for("waiting").send(Raw("\x1b[?62c"))
        terminal.wait_for("next").send("x\r").wait_for("got 'x'")


def test_a_terminal_that_answers_nothing_gets_a_frame_and_no_flag():
    with TerminalProcess.python(ONCE, answer=False, env={"PROMPT_TOOLKIT_NO_CPR": "0"}) as terminal:
        terminal.wait_for(">").send("- a").wait_for("• a")
        assert not terminal.emulator.kitty_keyboard


@pytest.mark.parametrize("code", [ONCE, ATTACHED])
@pytest.mark.parametrize(
    "env",
    [{"TERM": "dumb"}, {"LC_ALL": "C", "PYTHONUTF8": "0"}, {"PYTHONIOENCODING": "latin-1"}],
    ids=["dumb", "C", "latin-1"],
)
def test_a_poor_terminal_gets_plain_input(code, env):
    with TerminalProcess.python(code, env=env) as terminal:
        terminal.wait_for(lambda: terminal.is_raw).send("- (a\r").wait_for("got '- (a'")
        assert terminal.rows[0] == "> - (a"
        assert terminal.emulator.written.isascii()


def test_with_stdout_redirected_the_prompt_is_drawn_on_stderr():
    with TerminalProcess.python(ONCE, stdout=subprocess.PIPE) as terminal:
        ready(terminal).send("- a").wait_for("> • a").send("\r").wait()
        with terminal.process.stdout as printed:
            assert printed.read() == b"got '- a'\n"


def piped(code, text):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, input=text.encode(), capture_output=True, timeout=60)


def test_a_piped_stdin_is_read_line_by_line():
    done = piped(PROMPTS, "- (a\r\n\tb")
    assert done.stdout == b"got '- (a'\ngot '\\tb'\n"
    assert done.stderr.endswith(b"EOFError\n") and b"Warning" not in done.stderr


def test_prompt_async_and_an_attached_host_read_a_pipe_plainly():
    code = "import asyncio, richinput; print(asyncio.run(richinput.prompt_async()))"
    assert piped(code, "(a\n").stdout == b"(a\n"
    assert piped(ATTACHED, "(a\n").stdout.endswith(b"got '(a'\n")


def test_nothing_posix_only_is_imported_by_us():
    code = """
import builtins, prompt_toolkit
stock = builtins.__import__
def guarded(name, scope=None, *rest, **keywords):
    is_ours = (scope or {}).get("__name__", "").startswith(("richinput", "assist"))
    assert not (is_ours and name in ("termios", "tty", "fcntl", "resource", "pty", "pwd")), name
    return stock(name, scope, *rest, **keywords)
builtins.__import__ = guarded
import richinput, richinput.cli
[getattr(richinput, name) for name in richinput.__all__]
"""
    assert piped(code, "").stderr == b""
