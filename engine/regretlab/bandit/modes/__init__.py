"""The ways to play: a match and puzzles, and what follows each deal."""
