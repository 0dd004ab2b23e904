"""The course as a whole: its results, how far a player has got with each, and what to do next."""

__all__: list[str] = []
