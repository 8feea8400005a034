"""The files in 0.1.0/ are as that release wrote them. Never make them again with later code."""

import shutil
import sys
import time
from pathlib import Path

import pytest
import tomlkit
from terminal_process import TerminalProcess

from richinput import Config
from richinput.config.settings_file import SettingsFile

RELEASED = Path(__file__).parent / "0.1.0"
# A recovery file is named after its document's path. This document was never saved.
DOCUMENT = "/released-notes.md"


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "richinput").mkdir()
    return Path(shutil.copy(RELEASED / "settings.toml", tmp_path / "richinput"))


@pytest.mark.filterwarnings("error")
def test_every_released_setting_is_found_and_read(settings):
    written = tomlkit.parse(settings.read_text("utf-8")).unwrap()
    del written["version"]
    assert len(written) == 29
    assert Config.load() == Config(**written)


def test_a_change_to_released_settings_touches_one_line(settings):
    before = settings.read_bytes()
    SettingsFile().change("theme", "dark")
    assert settings.read_bytes() == before.replace(b'"light"', b'"dark"')


def test_a_released_recovery_file_is_offered_and_restored(tmp_path):
    shutil.copytree(RELEASED / "recovery", tmp_path / "richinput/recovery")
    folders = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("STATE", "CONFIG")}
    command = [sys.executable, "-m", "richinput", "edit", DOCUMENT]
    with TerminalProcess(command, env=folders) as terminal:
        terminal.wait_for("Restore").send("y")
        time.sleep(0.5)  # Enter does not count in a question's first moments.
        terminal.send("\r").wait_for("tabbed")
        assert "Réunion 中 🙂" in terminal.text
        assert "unsaved x²" in terminal.text
