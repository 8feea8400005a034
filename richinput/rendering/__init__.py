"""Blocks to lines and rows. It names the pictures that it wants and starts no work."""
