"""The Markdown dialect and the incremental block index."""
