"""Windows Python under wine, in the folder that `make test-windows` has set up."""

import os
import subprocess
from pathlib import Path

import pytest
from terminal_process import TerminalProcess

ROOT = Path(__file__).parents[2]
FOLDER = os.environ.get("RICHINPUT_WINDOWS")
PATIENCE = 180
collect_ignore_glob = [] if FOLDER else ["test_*.py"]


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Console(TerminalProcess):
    def wait_for(self, wanted, timeout=None):
        """The first runs are slow, since they compile everything that they import."""
        return super().wait_for(wanted, PATIENCE)


class Wine:
    def __init__(self, folder):
        self.python = ["wine", f"{folder}/python/python.exe"]
        self.env = {
            "WINEPREFIX": f"{folder}/wine",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "WINEPATH": windows_path(f"{folder}/python/Library/bin"),
            "PYTHONPATH": ";".join(map(windows_path, [ROOT, ROOT / "tests/support"])),
            "PYTHONPYCACHEPREFIX": windows_path(f"{folder}/bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
            "LANG": "C.UTF-8",
            "DISPLAY": "",
            "RICHINPUT_CORPUS": "",
        }

    def run(self, *arguments, input=b"", timeout=PATIENCE, cwd=None):
        """Runs Python with pipes for its streams."""
        options = {"env": os.environ | self.env, "input": input, "timeout": timeout, "cwd": cwd}
        return subprocess.run([*self.python, *arguments], capture_output=True, **options)

    def console(self, *arguments, env=(), **options):
        """Runs Python in a console. It garbles escape codes, so look for words, not for rows."""
        env = self.env | dict(env)
        return Console([*self.python, *arguments], env=env, columns=200, **options)


@pytest.fixture(scope="session")
def wine():
    """Wine's services start first and stay, or they would hold a test's pipes open."""
    wine = Wine(FOLDER)
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    options = {"env": os.environ | wine.env, "timeout": 300, **quiet}
    subprocess.run(["wineserver", "--persistent=60"], **options)
    subprocess.run(["wine", "wineboot"], check=True, **options)
    yield wine
    subprocess.run(["wineserver", "--kill"], **options)  # This reaches only our own prefix.
