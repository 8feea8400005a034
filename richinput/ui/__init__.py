"""Everything that touches prompt_toolkit."""
