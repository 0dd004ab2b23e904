"""The ways to play: a match, the ladder, the daily deal and puzzles."""
