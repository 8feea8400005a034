"""One call: a prompt with a live preview."""

import richinput

source = richinput.prompt("> ")
print(repr(source))
