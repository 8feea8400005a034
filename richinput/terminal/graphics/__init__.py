"""Pictures on a terminal: kitty's and iTerm2's protocols, and the renderer's lookup."""
