"""Named helpers for each private or undocumented part of prompt_toolkit that we rely on.

tests/ui/toolkit checks what each helper expects, so a release that changes it fails there first.
"""
