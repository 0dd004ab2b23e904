"""The headless engine of regretlab. The bandit game is in `regretlab.bandit`."""

from regretlab.errors import InputError
from regretlab.typed_numbers import parse_number

__all__ = ["InputError", "parse_number"]
