"""The bandit game's screens."""
