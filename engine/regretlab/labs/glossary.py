"""The terms and formulas of the course, and a search of them."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files

from regretlab.notation.spelling import GREEK


@cache
def glossary() -> dict[str, str]:
    text = (files("regretlab.labs") / "glossary.toml").read_text("utf-8")
    return dict(sorted(tomllib.loads(text).items(), key=lambda entry: _plain(entry[0])))


def search(query: str) -> list[str]:
    """The terms whose entries have every word. Those named by the query come first."""
    words = _plain(query).split()

    def has_all(text: str) -> bool:
        return all(word in _plain(text) for word in words)

    terms = [term for term, entry in glossary().items() if has_all(f"{term} {entry}")]
    return sorted(terms, key=lambda term: (_plain(term).split() != words, not has_all(term)))


def _plain(text: str) -> str:
    """Spell out the symbols, so that sigma finds σ, and xbar finds x̄."""
    text = unicodedata.normalize("NFKC", text.replace("x̄", "xbar")).casefold()
    text = text.translate({ord(letter): name for name, letter in GREEK.items()})
    return re.sub("[-–−]", " ", text)
