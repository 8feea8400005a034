"""Which pictures a text has, which may be read and drawn, and how they reach the terminal."""
