"""Perfect play, and each move graded against it."""
