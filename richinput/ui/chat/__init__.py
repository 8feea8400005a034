"""`Chat`: a transcript with an input of its own, made from the parts that any host has."""
