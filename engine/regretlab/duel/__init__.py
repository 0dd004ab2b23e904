"""The duel: a campaign against an adversary, first over an estimator and then over a bot."""
