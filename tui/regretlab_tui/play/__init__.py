"""The bandit game: playing it, its debrief, the tour and past games."""
