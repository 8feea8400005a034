"""Every command line that a release took is still taken, with the same values and defaults."""

import pytest

from richinput.cli.arguments import parse

LINES = {
    "write": {},
    "settings": {},
    "doctor": {},
    "edit a.md": {"file": "a.md", "line": 1, "encoding": None},
    "edit --line 7 --encoding cp1251 a.md": {"line": 7, "encoding": "cp1251"},
    "edit +7 a.md": {"file": "a.md", "line": 7},
    "edit a.md +7": {"file": "a.md", "line": 7},
    "edit -- +7": {"file": "+7", "line": 1},
    "render": {"file": "-", "width": None, "color": "auto"},
    "render a.md -w 40 --color always": {"file": "a.md", "width": 40, "color": "always"},
    "render - --width 10000 --color NEVER": {"width": 10000, "color": "never"},
    "render --color auto --encoding cp1251": {"color": "auto", "encoding": "cp1251"},
    "view --encoding cp1251 a.md": {"file": "a.md", "encoding": "cp1251"},
    "preview -": {"file": "-", "output": None, "remote_images": False, "outside_images": False},
    "preview a.md -o - --remote-images": {"output": "-", "remote_images": True},
    "preview a.md --output p --outside-images": {"output": "p", "outside_images": True},
    "preview a.md --encoding cp1251": {"encoding": "cp1251"},
}


@pytest.mark.parametrize("line", LINES)
def test_a_released_command_line_means_the_same(line):
    meant = {"command": line.split()[0], **LINES[line]}
    assert meant.items() <= vars(parse(line.split())).items()


@pytest.mark.parametrize("line", ["--version", "-h", "--help", "edit --help"])
def test_help_and_version_print_and_succeed(line, capsys):
    with pytest.raises(SystemExit) as ended:
        parse(line.split())
    assert ended.value.code == 0
    assert "richinput" in capsys.readouterr().out
