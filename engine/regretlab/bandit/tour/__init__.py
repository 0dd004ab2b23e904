"""The tour and the daily deal: short tables of deals that open with free cards."""
