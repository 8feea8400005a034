"""Outside test data, found through RICHINPUT_CORPUS. A test that needs it skips without it."""

import json
import os
from pathlib import Path

import pytest


def path(name):
    root = os.environ.get("RICHINPUT_CORPUS")
    if not root:
        pytest.skip("RICHINPUT_CORPUS is not set")
    return Path(root) / name


def records(name):
    text = path(name).read_text(encoding="utf-8")
    if name.endswith(".jsonl"):
        return [json.loads(line) for line in text.split("\n") if line]
    return json.loads(text)


def document(name):
    return (path("documents") / name).read_text(encoding="utf-8")


def document_names():
    """For `parametrize`: without the corpus, one name that skips."""
    root = os.environ.get("RICHINPUT_CORPUS")
    return sorted(p.name for p in Path(root, "documents").glob("*.md")) if root else ["absent"]
