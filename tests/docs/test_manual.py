"""The README and docs/markdown.md say what the product does, and no page has a dead link."""

import re
from pathlib import Path

import pytest
from terminal_process import TerminalProcess

from richinput.lines.theme import ROLES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize(
    "example",
    re.findall(r"```python\n(.*?)```", read("README.md") + read("docs/markdown.md"), re.S),
)
def test_each_example_runs(example):
    is_prompt = ".prompt(" in example
    with TerminalProcess.python(example + "print(repr(text))" * is_prompt) as terminal:
        if is_prompt:
            terminal.wait_for_prompt().send("# Hi\r").wait_for("'# Hi'")
            assert terminal.rows[0] == "> Hi"
        elif ".Chat(" in example:
            terminal.wait_for_prompt().send("*Hi*\r").wait_for("You said Hi").send("\x04")
        assert terminal.wait() == 0, terminal.text
        assert terminal.text.strip()


def test_the_demo_opens_rendered_and_returns_its_source():
    with TerminalProcess.python(
        f"import runpy; runpy.run_path({str(ROOT / 'demo.py')!r})['main']()"
    ) as terminal:
        terminal.wait_for("☑ Press Up")
        terminal.wait_for("Ctrl+X m")
        terminal.send("\r").wait_for("- [x] Press Up")


def test_every_role_is_listed():
    manual = read("docs/markdown.md") + read("docs/transcript.md")
    assert [role for role, look in ROLES.items() if look and f"{role}`" not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for name, section in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists()
        if section:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert section in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]


def test_every_picture_is_on_a_page():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    pictures = [path.name for path in (ROOT / "docs").iterdir() if path.suffix in (".png", ".gif")]
    assert [name for name in pictures if f"{name})" not in manual] == []
