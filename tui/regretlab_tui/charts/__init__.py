"""Plots drawn as terminal text, with or without Textual."""
