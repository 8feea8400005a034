import pytest


@pytest.fixture
def note(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    (tmp_path / "note.md").write_text("one cat\n\ntwo Cat\n\nthree cat\n")
    return tmp_path / "note.md"
