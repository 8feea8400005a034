"""Reads LaTeX into a checked tree."""
