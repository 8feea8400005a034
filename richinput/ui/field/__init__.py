"""The state of one input, which its keys, its control and its add-ons share."""
