"""Guided labs, which are TOML files."""

from regretlab.labs.checking import check_lab

__all__ = ["check_lab"]
