"""The richinput command: arguments, files and exit codes."""
