"""`Chat` through its keys, on a clock that stands still."""

import asyncio
import os
import subprocess
import threading
from contextlib import contextmanager

import pytest
from PIL import Image

import richinput
from richinput.testing import Driver, Key, Paste, Resize, Wait
from richinput.ui.chat import mentions

COMMANDS = {"model": "switch", "more": "go on", "quit": "leave"}
RULE = "─" * 60


class Host:
    """Answers each message after a second. It asks a question for the message `ask`."""

    def __init__(self, **options):
        self.options, self.messages, self.answers, self.has_ended = options, [], [], False

    async def __call__(self, **terminal):
        async with richinput.Chat(**self.options) as self.chat:
            async for message in self.chat:
                self.messages.append(message)
                async with self.chat.reply() as reply:
                    if message.text == "ask":
                        self.answers.append(await self.chat.ask_async("Go?", {"y": "y", "n": "n"}))
                    await asyncio.sleep(1)
                    reply.text(f"Reply {len(self.messages)}")
        self.has_ended = True

    @property
    def texts(self):
        return [message.text for message in self.messages]

    def rows(self, *steps):
        return self.driver.send(*steps, Wait(0.1)).screen().rows

    def draft(self, *steps):
        return self.driver.send(*steps, Wait(0.1)).screen().source

    def menu(self, *steps):
        """Gives the rows between the frame and the status, once the search has ended."""
        self.rows(*steps)
        search = self.chat._composer._menu._search
        self.driver.wait_until(lambda _: search is None or search.done())
        rows = self.rows()
        return [row[2:] for row in rows[len(rows) - rows[::-1].index(RULE) : -1]]


@contextmanager
def chatting(columns=60, **options):
    host = Host(**options)
    with Driver(host=host.__call__, columns=columns, rows=30) as host.driver:
        yield host


@pytest.fixture
def tree(tmp_path):
    root = tmp_path / "tree"
    for name in ("src/main.py", "src/domain.py", "my notes.txt", "build/main.o", "../secret"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("x")
    (root / ".gitignore").write_text("build/\n")
    return root.resolve()


def test_the_frame_grows_with_the_draft_and_the_status_names_the_keys_that_apply():
    with chatting(status="m1", commands=COMMANDS) as host:
        assert host.rows() == [RULE, ">", RULE, "  m1" + "/ commands · Ctrl+D quit".rjust(54)]
        rows = host.rows("**a**", Key("c-j"), "b")
        assert rows[:4] == [RULE, "> a", "  b", RULE]
        assert "Enter send · Ctrl+J newline" in rows[4]
        host.driver.call(lambda: setattr(host.chat, "status", lambda: "m\x1b2"))
        assert host.rows()[4].startswith("  m␛2")


def test_the_frame_hugs_a_search_of_the_history():
    with chatting() as host:
        rows = host.rows("one\r", Wait(2), Key("c-r"), "on")
        assert rows[-4:-1] == [RULE, "(reverse-i-search)`on': one", RULE]


def test_a_screen_reader_gets_no_frame_or_status_row():
    with chatting(status="m1", config=richinput.Config(accessible=True)) as host:
        assert host.rows("a") == ["> a"]


def test_a_narrow_status_row_keeps_the_hosts_text_and_the_first_key():
    with chatting(columns=30, status="a-model", commands=COMMANDS) as host:
        assert host.rows()[-1] == "  a-model         / commands"


def test_a_status_that_raises_costs_only_its_text():
    with chatting(status=lambda: 1 / 0) as host:
        assert "ZeroDivisionError" in host.rows("a")[-1]


def test_messages_wait_in_a_visible_queue_and_up_takes_the_last_back():
    with chatting() as host:
        rows = host.rows("one\r", Wait(0.1), "two\r", "three\r")
        assert rows[-6:-3] == ["↳ two · queued", "↳ three · queued", RULE]
        assert host.draft(Key("up")) == "three"
        shown = [row for row in host.rows("!\r", Wait(4)) if row.startswith(("▌", "Reply"))]
        assert shown == ["▌ one", "Reply 1", "▌ two", "Reply 2", "▌ three!", "Reply 3"]


def test_a_blank_draft_is_not_sent():
    with chatting() as host:
        host.rows("\r \r", Wait(2))
        assert host.texts == []


def test_commands_have_a_menu_and_come_with_their_argument():
    with chatting(commands=COMMANDS) as host:
        assert host.rows("/mo")[3:5] == ["› /model  switch", "  /more   go on"]
        assert host.draft(Key("down"), "\t") == "/more "
        host.rows(" a b\r", Wait(2), "/q\r", "\r", Wait(2), "/quit\r", Wait(2))
        sent = [(message.command, message.argument) for message in host.messages]
        assert sent == [("more", "a b"), ("quit", ""), ("quit", "")]
        assert host.draft(Key("up"), Key("up"), Key("up")) == "/more  a b"


def test_an_unknown_command_stays_in_the_draft_with_a_hint():
    with chatting(columns=40, commands=COMMANDS) as host:
        hint = ["  Unknown command /nope · a space", "  before it sends it as text"]
        assert host.rows("/nope x\r")[-2:] == hint
        assert (host.draft("\r"), host.texts) == ("/nope x", [])


@pytest.mark.parametrize("text", ["/usr/bin is full", "/tmp", " /nope", "// note", "/a.txt"])
def test_a_path_is_no_command(text):
    with chatting(commands=COMMANDS) as host:
        host.rows(text, "\r")
        assert host.messages == [richinput.Message(text)]


def test_mentions_find_any_part_of_a_path_but_nothing_that_git_ignores(tree):
    subprocess.run(["git", "init", "-q", tree], check=True)
    with chatting(mentions=tree) as host:
        assert host.menu("see @MAIN") == ["src/main.py", "src/domain.py"]
        assert host.menu("\t", "@sr/dom") == ["src/domain.py"]
        assert host.menu(Key("escape")) == []
        host.menu(" @notes\t")
        assert host.draft() == 'see @src/main.py @sr/dom @"my notes.txt" '
        host.rows("\r")
        assert host.messages[0].files == (str(tree / "src/main.py"), str(tree / "my notes.txt"))


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such names")
def test_whatever_the_menu_offers_is_attached(tmp_path):
    names = ['a "b".txt', "c\\ d.txt", "e.", "f@g", "é 中.md"]
    for name in (*names, "line\nbreak"):
        (tmp_path / name).touch()
    folder = mentions.Folder(tmp_path)
    folder._list()
    text = " ".join(map(mentions.mention_for, asyncio.run(folder.search(""))))
    assert sorted(map(os.path.basename, folder.files_in(text)[0])) == names
    assert "break" not in text


def test_a_mention_is_of_a_file_inside_the_folder(tree):
    (tree / "link").symlink_to(tree.parent / "secret")
    with chatting(mentions=tree) as host:
        text = r"(@src/main.py), @my\ notes.txt a@src/domain.py @../secret @link @src @" + "n" * 300
        assert "Not attached" in host.rows(Paste(text), "\r")[-1]
        assert host.messages[0].files == (str(tree / "src/main.py"), str(tree / "my notes.txt"))


def test_a_queued_paste_comes_back_folded_and_attaches_nothing(tree):
    log = "".join(f"  File {number}: @src/main.py failed\n" for number in range(200))
    with chatting(mentions=tree) as host:
        rows = host.rows("one\r", Wait(0.1), Paste(log))
        fold = next(row for row in rows if row.startswith("> "))
        assert "in a paste" in host.rows("\r")[-1]
        assert fold in host.rows(Key("up"))
        assert f"▌ {fold[2:]}" in host.rows("\r", Wait(3))
        assert host.messages[1] == richinput.Message(log)


def test_ctrl_v_gives_the_message_the_clipboards_image(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: Image.new("RGB", (2, 2)))
    with chatting(config=richinput.Config(graphics="off")) as host:
        host.rows("see", Key("c-v"), "\r")
        assert host.messages[0].images == (*map(os.path.realpath, tmp_path.glob("*.png")),)
        assert host.messages[0].images


def test_enter_sends_a_name_as_typed_unless_a_file_was_picked(tree):
    with chatting(mentions=tree) as host:
        assert host.menu("@main")
        host.menu("\r", Wait(2), "@main.p")
        assert (host.draft(Key("down"), "\r"), host.texts) == ("@src/domain.py ", ["@main"])


def test_a_slow_listing_is_searched_as_far_as_it_has_got(tree, monkeypatch):
    def slow_files(root):
        yield ["src/domain.py"]
        may_go_on.wait(30)
        yield ["src/main.py"]

    may_go_on = threading.Event()
    monkeypatch.setattr(mentions, "_files_under", slow_files)
    monkeypatch.setattr(mentions, "_PATIENCE_SECONDS", 0)
    with chatting(mentions=tree) as host:
        host.driver.send("@main").wait_until(lambda screen: "› src/domain.py" in screen.rows)
        may_go_on.set()
        assert host.menu() == ["src/main.py", "src/domain.py"]


def test_a_search_of_a_large_tree_gives_way_to_keys(tree):
    folder = mentions.Folder(tree)
    folder._paths = [f"a/{number}.py" for number in range(100_000)] + ["src/main.py"]

    async def search():
        task, turns = asyncio.create_task(folder.search("main")), 0
        while not task.done():
            turns += 1
            await asyncio.sleep(0)
        return task.result(), turns >= 100

    assert asyncio.run(search()) == (["src/main.py"], True)


def test_a_search_leaves_the_disk_to_another_thread(tree, monkeypatch):
    folder, threads = mentions.Folder(tree), []
    folder._paths = ["src/main.py"]
    monkeypatch.setattr("os.path.isfile", lambda _: threads.append(threading.current_thread()))
    assert asyncio.run(folder.search("main")) == []
    assert threads and threading.current_thread() not in threads


def test_in_vi_mode_the_status_says_that_escape_first_leaves_insert_mode():
    with chatting(config=richinput.Config(editing_mode="vi")) as host:
        assert "Waiting… · Escape twice to interrupt" in host.rows("one\r", Wait(0.1), "two\r")
        assert "Waiting… · Escape to interrupt" in host.rows(Key("escape"))
        assert host.draft("k") == "two"
        assert "■ Cancelled" in host.rows(Key("escape"))
        host.rows(Wait(3))
        assert host.texts == ["one"]


def test_on_a_tiny_screen_the_draft_still_shows():
    with chatting(commands=COMMANDS) as host:
        host.rows("one\r", Wait(0.1), "two\r", Resize(60, 4), Wait(0.5))
        assert "> /" in host.rows("/")


def test_escape_closes_the_menu_first_and_then_interrupts():
    with chatting(commands=COMMANDS) as host:
        assert "■ Cancelled" not in host.rows("one\r", Wait(0.1), "/", Key("escape"))
        assert "■ Cancelled" in host.rows(Key("escape"))
        assert host.draft() == "/"


def test_one_escape_too_many_costs_no_letter():
    with chatting() as host:
        assert "■ Cancelled" in host.rows("one\r", Wait(0.1), Key("escape"))
        assert "New line" in "".join(host.rows(Key("f1")))
        assert "New line" not in "".join(host.rows(Key("escape")))
        assert host.draft(Key("escape"), Wait(0.1), "two") == "two"


def test_ctrl_c_clears_the_draft_and_on_an_empty_one_interrupts():
    with chatting() as host:
        host.rows("ask\r", Wait(0.1), "words", Key("c-c"))
        assert (host.draft(), host.answers) == ("", [])
        assert host.rows()[-1] == RULE  # The question names the keys.
        assert "■ Cancelled" in host.rows("y", Wait(0.5), "\r", Wait(0.1), Key("c-c"))
        assert "Ctrl+D quits" in host.rows(Key("c-c"), Key("c-c"))[-1]
        assert (host.answers, host.has_ended) == (["y"], False)


def test_up_brings_back_a_cleared_draft_before_a_queued_message():
    with chatting() as host:
        rows = host.rows("ask\r", Wait(0.1), "two\r", "words", Key("left"), Key("c-c"))
        assert "↳ two · queued" in rows
        assert host.draft("n", Wait(0.5), "\r", Key("up"), "!") == "word!s"


def test_the_draft_file_outlasts_the_chat_until_the_draft_is_sent(tmp_path):
    path = tmp_path / "draft.md"
    with chatting(draft_file=path) as host:
        assert host.draft("gone", Key("c-c")) == ""
        host.rows("half a th")
    with chatting(draft_file=path) as host:
        host.rows("ought\r")
        assert (host.texts, path.exists()) == (["half a thought"], False)


def test_ctrl_d_ends_the_loop_after_what_was_sent_or_at_once_if_pressed_twice():
    with chatting() as host:
        assert "Quitting" in host.rows("one\r", Wait(0.1), "two\r", Key("c-d"))[-1]
        assert host.rows(Wait(3))[-1] == "Reply 2"
        assert host.has_ended
    with chatting() as host:
        host.rows("one\r", Wait(0.1), "two\r", Key("c-d"), Key("c-d"))
        assert (host.texts, host.has_ended) == (["one"], True)
        assert host.rows()[-1] == "Not sent: two"


def test_history_lasts_in_a_private_file(tmp_path):
    path = tmp_path / "new" / "history"
    with chatting(history=path) as host:
        host.rows("one\r")
    with chatting(history=path) as host:
        assert host.draft(Key("up")) == "one"
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


def test_a_queued_message_keeps_its_own_images(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (2, 2)).save("a.png")
    with chatting(config=richinput.Config(graphics="off")) as host:
        host.rows("one\r", Paste("![a](a.png)"), "\r", "three\r", Wait(4))
        assert [each.images for each in host.messages] == [(), (os.path.realpath("a.png"),), ()]


def test_misuse_is_named(tmp_path):
    with pytest.raises(ValueError, match="one word"):
        richinput.Chat(commands={"a b": ""})
    with pytest.raises(ValueError, match="must be a folder"):
        richinput.Chat(mentions=tmp_path / "missing")
    with pytest.raises(RuntimeError, match="inside `with`"):
        next(iter(richinput.Chat()))


@pytest.mark.parametrize("rows", [8, 10, 12, 14])
def test_on_a_short_screen_the_queue_gives_way_to_the_menu(rows):
    host = Host(commands={f"c{number}": "a command" for number in range(9)})
    with Driver(host=host, columns=40, rows=rows) as host.driver:
        for message in "abcd":
            host.rows(message, "\r")
        shown = host.rows("/", Key("down", 5))
    assert any(row.endswith(" /") for row in shown)
    assert any(row.startswith("› /c5") for row in shown)
    assert rows == 8 or "Tab take" in shown[-1]
