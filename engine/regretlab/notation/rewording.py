"""Following an author's options through an edit."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

_SLIGHT_EDIT = 0.85


def rewordings(before: Sequence[str], now: Sequence[str]) -> dict[str, str]:
    """Each text that has gone and its new wording, if that is plain: a slight edit, or the only."""
    gone, new = [one for one in before if one not in now], [one for one in now if one not in before]
    like = {text: get_close_matches(text, new, cutoff=_SLIGHT_EDIT) for text in gone}
    claims = Counter(other for others in like.values() for other in others)
    found = {text: one[0] for text, one in like.items() if len(one) == claims[(*one, "")[0]] == 1}
    gone, new = [one for one in gone if one not in found], [*set(new) - {*found.values()}]
    return found | ({gone[0]: new[0]} if len(gone) == len(new) == 1 else {})
