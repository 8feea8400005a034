"""Assistance beside prompt_toolkit's own keys, through real key bytes."""

import pytest
from assisted_keys import ASSISTED_KEYS
from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.layout import Layout
from terminal_process import TerminalProcess

import richinput
from richinput import Config
from richinput.testing import Driver, Key, Paste, Raw, Wait, drive

NL, SOFT, TASK = Key("s-enter"), Key("c-x enter"), Key("c-x t")
LEFT, UP, BACKSPACE, UNDO = Key("left"), Key("up"), Key("backspace"), Key("c-_")


def attached(**keywords):
    session = PromptSession(**keywords)
    richinput.attach(session)
    return session


def marked(screen):
    return f"{screen.source[: screen.caret]}‸{screen.source[screen.caret :]}"


def start(before):
    return {"default": before.replace("‸", ""), "caret": before.index("‸")}


def after(steps, before="‸", **keywords):
    return marked(drive(steps, **start(before), **keywords))


@pytest.mark.parametrize(
    "text",
    [
        *["pay $7 today", "it's the '90s", "* milk", "2*3", "2 * 3", "row_id", "oh :(", "$[0,1)$"],
        "1. a\n2. b\n\nend",
        "- a\n\n  more\n\n- b\n  ```\n  x\n  ```\n\nend",
        "- a\n  - **b**\n\n```py\nif a:\n    f(\n    )\n```\n\\[\n\\pi\n\\]",
    ],
)
def test_comes_out_as_typed(text):
    assert drive([text, "\r"]).submitted == text
    assert drive([text.replace("\n", "\r")], host=attached, multiline=True).source == text


@pytest.mark.parametrize(("before", "lead_in", "key"), ASSISTED_KEYS)
def test_one_stock_undo_restores_source_and_caret(before, lead_in, key):
    with Driver(**start(before), host=attached) as driver:
        was = marked(driver.send(*lead_in).screen())
        assert marked(driver.send(key).screen()) != was
        assert marked(driver.send(UNDO).screen()) == was


@pytest.mark.parametrize("host", [{}, {"host": attached}], ids=["own", "attached"])
def test_typing_through_adds_no_undo_step(host):
    assert after(["([", "])", UNDO], **host) == "(‸)"


def test_a_plan_ends_a_history_search():
    history = InMemoryHistory(["- a", "x", "- b"])
    with Driver(host=attached, history=history, enable_history_search=True) as driver:
        driver.send("-", UP)
        assert driver.app.current_buffer.history_search_text == "-"
        driver.send(Key("end"), NL)
        assert driver.screen().source == "- b\n- "
        assert driver.app.current_buffer.history_search_text is None


def test_a_closer_that_comes_back_from_history_is_not_ours():
    with Driver() as driver:
        driver.send("(", "\r")
        driver.start()
        assert marked(driver.send(UP, LEFT, ")").screen()) == "()‸)"


@pytest.mark.parametrize("host", [{}, {"host": attached}], ids=["own", "attached"])
def test_nothing_is_added_to_a_paste(host):
    assert after([Paste("- (a\r**b")], **host) == "- (a\n**b‸"


@pytest.mark.parametrize(
    "session",
    ["richinput.MarkdownSession(multiline=True)", "PromptSession(multiline=True); attach(s)"],
    ids=["own", "attached"],
)
def test_a_batch_adds_nothing_and_our_closer_outlives_it(session):
    # Only a real terminal's reads count as batches.
    code = (
        "import richinput; from richinput import attach; from prompt_toolkit import PromptSession\n"
        f"s = {session}\nprint('got', ascii(s.prompt('> ')))"
    )
    with TerminalProcess.python(code) as terminal:
        terminal.wait_for_prompt().send(Raw("- (a\rb "))
        terminal.wait_for(lambda: "b" in terminal.text)
        terminal.send("[").wait_for("[]")
        terminal.send(Raw("é{一")).wait_for("一")
        terminal.send(Raw("]ok")).wait_for("ok")
        terminal.send(Key("a-enter")).wait_for("got " + ascii("- (a\nb [é{一]ok"))


def test_nothing_is_added_while_the_completion_menu_is_open():
    menu = {"completer": WordCompleter(["alpha", "alps"]), "complete_while_typing": True}
    assert after(["al", "("], **menu) == "al(‸"
    assert after(["$x+al", "\t"], **menu) == "$x+alpha‸$"
    assert after(["(al", ")"], **menu) == "(al)‸"


@pytest.mark.parametrize("host", [{"multiline": True}, {"host": attached}])
def test_alt_enter_still_submits_where_it_did(host):
    assert drive(["- a", Key("a-enter")], **host).submitted == "- a"


def test_enter_over_a_selection_continues_the_list_unless_it_submits():
    steps = ["- abc", Key("s-left", 2), "\r"]
    assert after(steps, host=attached, multiline=True) == "- a\n- ‸"
    assert drive(steps).submitted == drive(steps, host=attached).submitted == "- abc"


def test_tab_elsewhere_is_the_hosts():
    assert after(["- be\t"], completer=WordCompleter(["berry"])) == "- berry‸"


def test_vi_is_assisted_only_in_insert_mode():
    escape = [Key("escape"), Wait(2)]
    assert after(["a ("], vi_mode=True) == "a (‸)"
    assert after([*escape, "0$r("], "- ab‸", vi_mode=True) == "- a‸("
    assert after([*escape, "\t", TASK], "- a\n- b‸", vi_mode=True) == "- a\n- ‸b"


def test_a_read_only_buffer_is_left_alone():
    def host(**terminal):
        area = richinput.MarkdownArea(text="- a\n- [ ] b", read_only=True)
        area.buffer.cursor_position = 6
        return Application(Layout(area), **terminal)

    assert drive(["(", "\t", TASK, NL, BACKSPACE], host=host).source == "- a\n- [ ] b"


def test_with_assistance_off_enter_is_prompt_toolkits():
    def host(**keywords):
        session = PromptSession(multiline=True, **keywords)
        richinput.attach(session, config=Config(assist=False))
        return session

    assert after(["  a\r"], host=host) == after(["  a\r"], host=PromptSession, multiline=True)


def test_the_planner_reads_as_few_lines_in_a_long_draft(monkeypatch):
    from assist import blocks as reading

    read, counts = reading._Reader.read, []

    def counting(*arguments):
        counts[-1] += 1
        return read(*arguments)

    monkeypatch.setattr(reading._Reader, "read", counting)
    for size in (20, 2000):
        counts.append(0)
        source = "text\n\n" * size + "1. a"
        assert drive([Wait(1), " ($x$)", NL, "\t"], default=source).source.endswith("\n   1. ")
    assert 0 < counts[0] == counts[1]


def test_tab_completes_a_macro_of_the_configuration():
    config = Config(macros={r"\innerproduct": r"\langle #1, #2 \rangle"})
    assert after("$\\innerp\t", config=config) == "$\\innerproduct{‸}{}$"
