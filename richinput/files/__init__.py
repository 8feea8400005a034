"""A user's text files: encodings, line ends, atomic saves and recovery."""
