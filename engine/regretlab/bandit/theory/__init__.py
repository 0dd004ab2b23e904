"""What can be worked out exactly about explore-then-commit, and the workshop that shows it."""
