import inspect
import json.decoder
import shlex

import pytest

from assist.paste_kinds import is_markdown, likely_pastes

NOT_MARKDOWN = [
    "@@ -1,2 +1,2 @@\n # Title\n-- old **item**\n+- new **item**\n",
    "- old = 1\n+ new = 2\n  same = 3\n",
    "-    return a\n+    return b\n",
    "- old line\n+ new line\n",
    'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\nKeyError: `x`\n',
    "#!/bin/sh\n\n# Install it.\n\nmake install\n",
    "# build the thing\nmake all\n# and test it\nmake test\n",
    "# note\nls *.py *.md\n",
    "# Settings\n\nimport os\n",
    "steps:\n- name: Build\n  run: make\n- name: Test\n  run: make test\n",
    "- hosts: all\n  tasks:\n    - ping:\n",
    "services:\n  web:\n    ports:\n      - 80\n      - 443\n",
    "=========== FAILURES ===========\n____ test_a ____\n>   assert a\nE   assert 0\n",
    "/**\n * Adds `a` to `b`.\n * @param a the first\n */\n",
    "error[E0382]: borrow of moved value: `a`\n --> a.rs:1:9\n  |\n1 | let b = a;\n",
    "> app@1.0.0 build\n> tsc -p .\n\nsrc/a.ts(3,1): error TS2304\n",
    "def f(*args, **kwargs):\n    return g(*args, **kwargs)\n",
    "const a = `x`;\nconst b = `y`;\n",
    "2024-05-01 10:00:01 INFO started\n2024-05-01 10:00:02 WARN *slow* query\n",
    "+----+------+\n| id | name |\n+----+------+\n|  1 | a    |\n+----+------+\n",
    "* * * * * backup\n*/5 * * * * poll\n",
    "> x <- c(1, 2)\n> mean(x)\n[1] 1.5\n",
    "\x1b[31mFAIL\x1b[0m a\n- expected *b*\n",
    "key\tmeaning\n`a`\t**all**\n",
    "name\tprice\npear\t3\n",
    "Two lines of prose have nothing to render,\nand so they stay as they are.\n",
    "\n\n",
]
MARKDOWN = [
    "# Title\n\nSome text.\n",
    "# Title\n\nsome **bold** text\n",
    "# Notes\n- milk\n- eggs",
    "## Steps\nfirst this\n",
    "- milk\n- eggs\n",
    "1. One\n   - nested\n   - more\n2. Two\n",
    "- [ ] write\n- [x] read\n",
    "> A quote\n> of two lines\n",
    "This is **bold**.\nAnd this is not.\n",
    "Run this:\n\n```sh\n#!/bin/sh\nx=1;\ny=2;\nz=3;\n```\n",
    "```diff\n@@ -1 +1 @@\n-a\n+b\n```",
    "| a | b |\n|---|---|\n| 1 | 2 |\n",
    "So\n\n$$\nx = \\frac{a}{b}\n$$\n",
    "Let $x$ be real.\nThen $x^2 \\ge 0$.\n",
    "---\ntitle: A\ntags:\n  - b\n---\n\n# A\n\nSee [b](b.md).\n",
    "## 安装\r\n\r\n运行 `make`，然后重启。\r\n",
]


@pytest.mark.parametrize("text", NOT_MARKDOWN)
def test_code_and_output_are_not_markdown(text):
    assert not is_markdown(text)


@pytest.mark.parametrize("text", MARKDOWN)
def test_markdown_is(text):
    assert is_markdown(text)


@pytest.mark.parametrize("module", [json.decoder, shlex])
def test_no_slice_of_a_real_module_is_markdown(module):
    lines = inspect.getsource(module).splitlines(keepends=True)
    slices = ["".join(lines[start : start + 12]) for start in range(0, len(lines), 5)]
    assert [text for text in slices if is_markdown(text)] == []


def test_only_the_start_of_a_long_paste_is_read():
    assert is_markdown("- an item\n" * 1000 + "x = f(y);\n" * 100_000)


def test_the_paste_in_a_message_is_guessed():
    code = "def f():\n    # add\n    return g(a)\n\nx = f()\nprint(x)"
    text = f"Why does **this** fail?\n\n{code}\n\nSee *above*."
    assert [text[start:end] for start, end in likely_pastes(text)] == [code]


@pytest.mark.parametrize("text", [*MARKDOWN, "one\ntwo\nthree", "a = f(b);"])
def test_no_paste_is_guessed_in_markdown_or_prose(text):
    assert likely_pastes(text) == []
