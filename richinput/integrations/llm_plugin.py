"""Adds `llm rich`. llm imports this on every run, so the chat itself loads only when it is used."""

from __future__ import annotations

from typing import Any

import click
import llm

# The options are llm's own, so that they read and behave as in its other commands.
_OPTIONS = {
    "chat": (
        *("system", "model_id", "_continue", "conversation_id", "fragments", "options"),
        *("no_stream", "key", "database", "tools", "python_tools", "chain_limit"),
    ),
    "prompt": ("attachments", "no_log"),
}


@llm.hookimpl
def register_commands(cli: click.Group) -> None:
    params = [
        param
        for command, names in _OPTIONS.items()
        for param in cli.commands[command].params
        if param.name in names
    ]
    about = "Chat with a live Markdown and math preview, asking before each tool"
    cli.add_command(click.Command("rich", params=params, callback=_run, help=about))


def _run(**options: Any) -> None:
    if not hasattr(llm.Conversation, "loaded_messages"):
        raise click.ClickException("llm rich needs a newer llm: run `llm install -U llm`")
    from richinput.integrations.llm_chat import LlmChat, Options

    LlmChat(Options(**options)).run()
