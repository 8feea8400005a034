"""The preview as a plain Processor, for a host that wants its layout left alone."""

from prompt_toolkit import prompt

import richinput

preview = richinput.MarkdownProcessor()
source = prompt("> ", input_processors=[preview], key_bindings=preview.key_bindings)
print(repr(source))
