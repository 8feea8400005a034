import re
from pathlib import Path

from picture_files import write_image
from terminal_process import TerminalProcess

from richinput.rendering.images import path_on_line

PAGE = (Path(__file__).parents[2] / "docs" / "pictures.md").read_text(encoding="utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_each_listed_path_is_an_image():
    _markdown_image, *paths = example("text").splitlines()
    assert paths and all(map(path_on_line, paths))


def test_a_host_learns_which_images_were_submitted(tmp_path):
    path = write_image(tmp_path / "a.png")
    with TerminalProcess.python(example("python"), cwd=tmp_path, columns=200) as terminal:
        terminal.wait_for_prompt().send("a.png").wait_for("40×40")
        terminal.send("\r").wait_for(f"a.png {[str(path)]}")
        assert terminal.wait() == 0
