"""richinput in other programs, for people who write no code. Each host loads its own module."""
