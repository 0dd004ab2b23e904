"""The game built on estimation: its controls, what each seat sees, and the campaign."""
