"""Whether a line of mathematics is true."""
