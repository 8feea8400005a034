"""A live Markdown and math preview for any prompt_toolkit input."""
