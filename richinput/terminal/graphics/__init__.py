"""The escape sequences of the picture protocols."""
