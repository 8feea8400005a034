"""A pytest plugin that skips whatever needs the emulator or a pty. Windows has neither."""

import sys

import pytest


class _Skipper:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name in ("pyghostty", "terminal_process"):
            pytest.skip(f"{name} is not available on Windows", allow_module_level=True)


sys.meta_path.insert(0, _Skipper)
