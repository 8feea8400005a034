"""Installs the project as a user would, away from the checkout, and uses it there."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from terminal_process import TerminalProcess

from richinput.testing import Key

ROOT = Path(__file__).parents[2]
DOCUMENT = "# Title\n\n$$\\frac{a}{b}$$\n\n```mermaid\ngraph LR\nLeft --> Right\n```\n"
HOST = "import richinput; print('got', repr(richinput.prompt('> ')))"


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def repository(folder):
    """The working tree's files, without what earlier builds left, as one commit."""
    listed = output("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        output(*git, *words, cwd=folder)
    return folder


@pytest.mark.install
@pytest.mark.parametrize("extras", ["", "[all]"])
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_install_does_the_main_job(tmp_path, monkeypatch, way, extras):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    source = repository(tmp_path / "source")
    if way == "wheel":
        output(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir=dist", source)
        requirement = f"{next(Path('dist').glob('*.whl'))}{extras}"
    else:
        # Older versions of pip reject a URL that has no host.
        requirement = f"richinput{extras} @ git+file://localhost{source}"
    output(os.environ.get("NEWEST_PYTHON") or sys.executable, "-m", "venv", "env")
    python, command = tmp_path / "env/bin/python", tmp_path / "env/bin/richinput"
    output(python, "-m", "pip", "install", requirement)
    shutil.rmtree(source)

    (packages,) = Path("env/lib").glob("*/site-packages")
    assert (packages / "richinput/py.typed").exists()
    assert (packages / "assist/py.typed").exists()
    assert not (packages / "tests").exists()

    with TerminalProcess([python, "-c", HOST]) as terminal:
        terminal.wait_for_prompt().send("- **a** $x^2$", Key("c-j"), "b").wait_for("• a x²")
        assert terminal.send("\r").wait() == 0
        assert r"got '- **a** $x^2$\n- b'" in terminal.text

    Path("a.md").write_text(DOCUMENT)
    with TerminalProcess([command, "edit", "+2", "a.md"]) as terminal:
        terminal.wait_for("─\n").wait_for("a.md").send("new", Key("c-q"), "y")
        assert terminal.wait() == 0
    printed = output(python, "-m", "richinput", "render", "a.md", "--width", "20")
    assert printed.startswith(f"Title\n{'━' * 20}\nnew\n")

    page = output(command, "preview", "a.md", "--output", "-")
    assert "<mfrac>" in page
    assert ("data:image/svg+xml" in page) == bool(extras)
    assert ("needs the typeset extra" in output(command, "doctor")) != bool(extras)
