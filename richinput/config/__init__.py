"""Config and its file."""

from richinput.config.options import Config

__all__ = ["Config"]
