"""One screen per module. Screens show what the engine computes."""
