import warnings

import pytest
from prompt_toolkit import Application, PromptSession
from prompt_toolkit.filters import Condition
from prompt_toolkit.layout import BufferControl, Layout, ScrollbarMargin
from prompt_toolkit.lexers import SimpleLexer
from prompt_toolkit.widgets import TextArea

import richinput
from richinput import Config
from richinput.testing import Driver, Key, Paste, Raw, drive

DRAFT = "**b** "


def attached(options=None, **keywords):
    session = PromptSession(**keywords)
    session.rich = richinput.attach(session, **(options or {}))
    return session


def is_rich(driver):
    screen = driver.start(DRAFT) or driver.send("(").screen()
    driver.send("\r")
    outcome = screen.rows[-1], screen.source
    assert outcome in [("b ()", DRAFT + "()"), (DRAFT + "(", DRAFT + "(")]
    return outcome[0] == "b ()"


def test_suspended_and_enabled_switch_everything_off_and_on():
    on = [True]
    with Driver(host=attached, options={"enabled": Condition(lambda: on[0])}) as driver:
        rich = driver.send("\r").host.rich
        assert is_rich(driver)
        with pytest.raises(ZeroDivisionError), rich.suspended():
            with rich.suspended():
                assert not is_rich(driver)
            assert not is_rich(driver)
            raise ZeroDivisionError
        assert is_rich(driver)
        on[0] = False
        assert not is_rich(driver)


def test_attaching_twice_gives_the_one_attachment():
    with Driver(host=attached) as driver:
        session = driver.send("\r").host
        assert richinput.attach(session) is session.rich
        assert is_rich(driver)
        richinput.attach(session, enabled=False)
        assert not is_rich(driver)
        session.rich.detach()
        session.rich.detach()
        assert richinput.attach(session) is not session.rich
        assert is_rich(driver)


def state_of(session):
    window, app, buffer = session.layout.current_window, session.app, session.default_buffer
    events = app.before_render, app.after_render, buffer.on_text_changed
    events += (buffer.on_cursor_position_changed,)
    names = "content", "get_line_prefix", "wrap_lines", "left_margins", "right_margins", "height"
    return (
        [id(getattr(window, name)) for name in names],
        [list(event._handlers) for event in events],
        [set(vars(each)) for each in (session, buffer, app, window.content)],
        app.input,
    )


def test_detach_restores_the_host_even_while_it_runs():
    with Driver(host=PromptSession) as driver:
        session = driver.send("\r").host
        before = state_of(session)
        rich = richinput.attach(session, config=Config(kitty_keyboard=True))
        driver.start(DRAFT)
        assert driver._emulator.kitty_keyboard and driver.screen().rows[-1] == "b"
        driver.call(rich.detach)
        assert not driver._emulator.kitty_keyboard
        assert driver.screen().rows[-1] == "**b**"
        assert driver.send("(\r").screen().submitted == DRAFT + "("
        assert state_of(session) == before


def test_detach_leaves_what_was_installed_since():
    area = TextArea()
    rich = richinput.attach(area)
    area.window.content = area.control = later = BufferControl(area.buffer)
    rich.detach()
    assert area.window.content is later and area.control is later


def test_detach_keeps_a_margin_and_a_lexer_added_since():
    area = TextArea(line_numbers=True)
    (numbers,) = area.window.left_margins
    rich = richinput.attach(area)
    area.window.left_margins.append(margin := ScrollbarMargin())
    area.control.lexer = lexer = SimpleLexer()
    rich.detach()
    assert (area.window.left_margins, area.control.lexer) == ([numbers, margin], lexer)
    assert type(area.control) is BufferControl


def test_an_unknown_control_stays_native_with_one_warning():
    class Custom(BufferControl):
        def create_content(self, width, height, preview_search=False):
            return super().create_content(width, height)

    def host(**terminal):
        area = TextArea(DRAFT)
        area.window.content = Custom(area.buffer)
        rich = richinput.attach(area)
        with rich.suspended():
            rich.newline()
        rich.detach()
        return Application(Layout(area), **terminal)

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert drive("(", host=host).rows == ["", "(**b**"]
    ours = [warning for warning in caught if warning.category is RuntimeWarning]
    assert [(w.filename, "Custom" in str(w.message)) for w in ours] == [(__file__, True)]


def test_what_is_not_a_host_is_refused():
    with pytest.raises(TypeError, match="PromptSession or a TextArea, not str"):
        richinput.attach("> ")


@pytest.mark.parametrize("host", [attached, None])
def test_a_password_is_never_projected_or_assisted(host):
    script = ["(**b** $x$", Paste(" 👩‍🔬")]
    with Driver(host=host, is_password=True) as driver:
        assert driver.send(*script, "\r").screen().submitted == "(**b** $x$ 👩‍🔬"
        assert set(driver.screen().text) == {"*"}


def test_a_password_asked_of_the_same_session_is_hidden_too():
    with Driver(host=attached) as driver:
        driver.send("\r").start(is_password=True)
        assert driver.send("# (b\r").screen().rows == ["", "****"]


@pytest.mark.parametrize("options", [{"enabled": False}, {"config": Config(input="source")}])
def test_options_given_while_the_host_runs_show_at_once(options):
    with Driver(host=attached, default=DRAFT) as driver:
        assert driver.screen().rows == ["b"]
        driver.call(richinput.attach, driver.host, **options)
        assert driver.screen().rows == ["**b**"]


def with_processor(**terminal):
    processor = richinput.MarkdownProcessor()
    return PromptSession(
        input_processors=[processor], key_bindings=processor.key_bindings, **terminal
    )


@pytest.mark.parametrize("host", [attached, None, with_processor])
@pytest.mark.parametrize("value", ["1", "0"])
def test_the_environment_turns_everything_off(monkeypatch, host, value):
    monkeypatch.setenv("RICHINPUT_DISABLE", value)
    with Driver(host=host) as driver:
        assert is_rich(driver.send("\r")) == (value == "0")
        assert (b"\x1b[c" in driver._emulator.written) == (value == "0")


@pytest.mark.parametrize("host", [attached, None, with_processor])
@pytest.mark.parametrize("sequence", ["\x1b[13;2u", "\x1b[27;2;13~"])
def test_shift_enter_continues_a_list(host, sequence):
    assert drive(["- a", Raw(sequence), "b\r"], host=host).submitted == "- a\n- b"


@pytest.mark.parametrize(
    ("host", "config", "is_on"),
    [
        (None, Config(), True),
        (None, Config(kitty_keyboard=False), False),
        (None, Config(enabled=False), False),
        (attached, Config(), False),
        (attached, Config(kitty_keyboard=True), True),
    ],
)
def test_the_kitty_keyboard_flag_is_opt_in_for_attach(host, config, is_on):
    options = {"options": {"config": config}} if host else {"config": config}
    with Driver(host=host, **options) as driver:
        assert driver._emulator.kitty_keyboard == is_on
        assert driver.send("b", Key("c-a"), "a\r").screen().submitted == "ab"
        assert not driver._emulator.kitty_keyboard


def test_keys_can_be_rebound():
    config = Config(keys={"newline": "c-enter", "toggle-source": ("f2", "c-s-m")})
    screen = drive(["- a", Key("c-enter"), "b", Key("c-s-m")], config=config)
    assert screen.rows == ["- a", "- b"]
    assert drive(["a", Key("s-enter")], config=config).submitted == "a"


def test_what_a_supplied_input_sends_is_keys():
    assert drive(Raw("(a\rb\r")).submitted == "(a)"
