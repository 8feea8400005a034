"""The projection: which blocks show, and how rows and source map to each other."""
