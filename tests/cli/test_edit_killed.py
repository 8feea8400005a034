"""Kills the editor at random points of typing and saving."""

import gc
import os
import random
import shutil
import signal
import sys
from pathlib import Path

import pytest
from file_editing import SAVE, editing

from richinput.files import atomic, kept_text, recovery, text_file
from richinput.files.text_file import TextFile
from richinput.testing import Key

WRITERS = {module.__file__ for module in (atomic, kept_text, text_file)}


def die_after(lines):
    """Sends SIGKILL once this thread has run that many more lines of the code that writes files."""

    def count(frame, event, argument):
        nonlocal lines
        if frame.f_code.co_filename not in WRITERS:
            return None
        lines -= 1
        if lines < 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return count

    sys.settrace(count)


def type_and_save(note, chance, log):
    """Logs each text that must be safe from then on, after the one that may have become so."""
    gc.disable()
    with editing(note) as driver:
        die_after(chance.randrange(260))
        while True:
            driver.send(chance.choice(["é", "word ", "\r", Key("c-k"), Key("delete", 2)]))
            text = driver.screen().source
            print(repr(text), file=log, flush=True)
            if chance.random() < 0.8:
                driver.send(SAVE)
            else:
                driver.editor.saver._copy.flush()  # What its timer does.


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_file_or_its_copy_holds_the_text(home, monkeypatch):
    monkeypatch.setattr(kept_text, "DELAY", 60)
    note, log, torn = Path("note.md"), Path("log"), 0
    with editing(note) as driver:
        driver.send("Loads what each child needs\r", Key("c-k"), SAVE)
    for seed in range(24):
        shutil.rmtree(home / "state", ignore_errors=True)
        note.write_text(start := "première ligne\n" * 20)
        if not (child := os.fork()):
            try:
                type_and_save(note, random.Random(seed), log.open("w"))
            finally:
                os._exit(1)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        file = TextFile(note)
        found = recovery.newest(file)
        texts = [repr(start), *log.read_text().splitlines()]
        assert repr(found.text if found else file.text) in texts[-2:], seed
        torn += repr(file.text) not in texts
        if found:
            found.copy.release()
    assert torn, "no kill fell within a save"


def test_a_real_kill_loses_only_the_last_moments(on_pty, home):
    with on_pty("edit", "note.md") as terminal:
        terminal.wait_for("F1 help").send("typed").wait_for("typed")
        terminal.wait_for(lambda: any(p.read_text() == "typed" for p in home.rglob("*-*.md")))
        terminal.process.kill()
    assert recovery.newest(TextFile(Path("note.md"))).text == "typed"
