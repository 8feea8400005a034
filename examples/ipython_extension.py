"""A preview in IPython's `%%markdown` cells. Load it with `%load_ext ipython_extension`."""

from prompt_toolkit.filters import Condition

import richinput


def load_ipython_extension(shell):
    session = shell.pt_app
    if session is None:  # --simple-prompt
        return
    is_markdown = Condition(lambda: session.default_buffer.text.startswith("%%markdown\n"))
    richinput.attach(session, enabled=is_markdown)
