"""A pytest plugin that skips each test that imports something which wine cannot run."""

import sys

import pytest

# The emulator and a pty do not exist on Windows. The extras are not installed under wine.
_MISSING = {"pyghostty", "terminal_process", "mathra", "merman", "resvg_py", "termaid", "rich"}


class _Skipper:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name in _MISSING:
            pytest.skip(f"{name} is not available under wine", allow_module_level=True)


sys.meta_path.insert(0, _Skipper)
