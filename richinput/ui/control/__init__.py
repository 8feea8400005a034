"""The control that draws a field in a window."""
