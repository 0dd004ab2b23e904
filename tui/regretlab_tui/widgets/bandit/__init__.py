"""The bandit game's widgets."""
