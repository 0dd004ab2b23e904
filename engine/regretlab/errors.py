"""The one error that bad input raises."""

_LONGEST_QUOTE = 40


class InputError(ValueError):
    """A value, text or file cannot be used. The message is fit to show to a person."""


def quoted(text: str) -> str:
    """A person's text as a message shows it: in quotes, on one line, and short."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")
