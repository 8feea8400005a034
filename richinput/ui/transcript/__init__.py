"""A transcript above a prompt that stays live."""
