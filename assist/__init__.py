"""Plans typing assistance for Markdown and LaTeX as plain edits."""
