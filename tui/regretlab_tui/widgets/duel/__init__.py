"""The estimator duel's widgets."""
