"""The full-screen editor behind `richinput edit`."""
