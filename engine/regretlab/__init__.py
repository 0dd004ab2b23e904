"""The headless engine of regretlab. The games are in `bandit` and `estimation`."""

from regretlab.errors import InputError
from regretlab.typed_numbers import parse_number

__all__ = ["InputError", "parse_number"]
