"""The duel: its campaign, the sandbox and the solver."""
