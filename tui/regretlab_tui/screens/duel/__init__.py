"""The estimator duel's screens."""
