"""Resolves the dependencies as other systems would, from wheels alone. Nothing is installed."""

import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2] / "pyproject.toml"


@pytest.mark.install
@pytest.mark.parametrize(
    ("platform", "optional"),
    [
        ("x86_64-pc-windows-msvc", {"merman"}),
        ("aarch64-apple-darwin", {"merman", "pyghostty"}),
        ("x86_64-apple-darwin", {"pyghostty"}),
        ("aarch64-manylinux_2_28", {"pyghostty"}),
    ],
)
def test_every_extra_resolves(platform, optional):
    command = [sys.executable, "-m", "uv", "pip", "compile", PROJECT, "--extra", "all"]
    command += ["--python-platform", platform, "--python-version", "3.12", "--only-binary", ":all:"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    names = {line.partition("==")[0] for line in done.stdout.splitlines()}
    assert "mathra" in names
    assert names & {"merman", "pyghostty"} == optional
