"""The link to the terminal: its input, its replies, the clipboard and stopping."""
