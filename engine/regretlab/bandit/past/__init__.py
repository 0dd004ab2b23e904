"""The player's saved games, and what they add up to."""
