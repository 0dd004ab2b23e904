"""How far two spellings of a name, or of an ID, agree."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise, permutations

from regretlab.classroom.student import id_key

_TYPO = 0.8
_SHORTEST_TELLING_ID = 3


class Fit(IntEnum):
    NONE = 0
    MISSPELT = 1
    SHORTENED = 2
    """A name is left out, or cut to its initial."""
    SAME = 3
    """Whatever the order, capitals and accents."""


def visible(text: str) -> str:
    """Less zero-width spaces and direction marks. Joiners stay, since some scripts need them."""
    return "".join(c for c in text if unicodedata.category(c) != "Cf" or c in "\u200c\u200d")


def match_key(student_id: str) -> str:
    """Looser than the key of a student's numbers, which must never change."""
    return id_key(re.sub("[\u200c\u200d]", "", visible(student_id))).removeprefix("#")


def name_fit(name: str, other: str) -> Fit:
    few, many = sorted((_words(name), _words(other)), key=len)
    if not few:
        return Fit.NONE
    if sorted(few) == sorted(many) or "".join(few) == "".join(many):
        return Fit.SAME
    if set(few) & set(many) and _paired(few, many, _abbreviates):
        return Fit.SHORTENED
    return Fit.MISSPELT if _paired(few, many, _misspells) else Fit.NONE


class NameIndex:
    """Narrows a long list of names to the few that another may fit."""

    def __init__(self, names: Iterable[str]) -> None:
        self._sizes: list[int] = []
        self._by_letters: dict[str, set[int]] = defaultdict(set)
        self._by_key: dict[str, set[int]] = defaultdict(set)
        self._by_initial: dict[str, set[int]] = defaultdict(set)
        for place, words in enumerate(map(_words, names)):
            self._sizes.append(len(words))
            self._by_letters["".join(words)].add(place)
            for word in words:
                self._by_initial[word[0]].add(place)
                for key in _spellings(word):
                    self._by_key[key].add(place)

    def near(self, name: str) -> set[int]:
        """Find the places of those in which each word of the shorter name has its like."""
        words, likes = _words(name), Counter[int]()
        for word in words:
            holders = [self._by_key.get(key, ()) for key in (*_spellings(word), word[0])]
            likes.update(set(self._by_initial.get(word, ())).union(*holders))
        full = {x for x, count in likes.items() if count == len(words) or count >= self._sizes[x]}
        return full | self._by_letters.get("".join(words), set())


def _spellings(word: str) -> set[str]:
    return slip_keys(word) if word.isalpha() and len(word) > 2 else {word}


def slip_keys(text: str) -> set[str]:
    """Two texts that are one slip apart share one of these."""
    return {text, *(text[:place] + text[place + 1 :] for place in range(len(text)))}


class FileNames:
    """Files, looked up by a student's IDs, or by their name as a platform writes it."""

    def __init__(self, files: Iterable[str]) -> None:
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for file in files:
            parts = _file_words(file)
            for word in (*parts, *(first + second for first, second in pairwise(parts))):
                self._by_word[word].add(file)

    def naming(self, name: str, ids: Iterable[str]) -> list[str]:
        orders = ("".join(order) for order in permutations(_words(name)[:4], 2))
        files = {file for order in orders for file in self._by_word.get(order, ())}
        for given in (given for given in ids if len(given) >= _SHORTEST_TELLING_ID):
            if holders := [self._by_word.get(word, set()) for word in _file_words(given)]:
                files |= set.intersection(*holders)
        return sorted(files)


def _file_words(text: str) -> tuple[str, ...]:
    return _words(re.sub(r"[_/@]", " ", text))


def one_slip_apart(typed: str, other: str) -> bool:
    """A character is wrong, missing, or swapped with its neighbour."""
    while typed and other and typed[0] == other[0]:
        typed, other = typed[1:], other[1:]
    swapped = typed[1::-1] + typed[2:]
    return typed[1:] in (other[1:], other) or other[1:] == typed or swapped == other


@lru_cache(maxsize=8192)
def _words(name: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", visible(name).casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return tuple(re.findall(r"[^\s,.()-]+", bare))


def _paired(few: tuple[str, ...], many: tuple[str, ...], alike: Callable[[str, str], bool]) -> bool:
    spare = [word for word in many if word not in few]
    for word in (word for word in few if word not in many):
        if (partner := next((other for other in spare if alike(word, other)), None)) is None:
            return False
        spare.remove(partner)
    return True


def _abbreviates(word: str, other: str) -> bool:
    return (word + other).isalpha() and (word == other[0] or other == word[0])


@lru_cache(maxsize=65536)
def _misspells(word: str, other: str) -> bool:
    near = SequenceMatcher(None, word, other)
    return (word + other).isalpha() and near.quick_ratio() >= _TYPO and near.ratio() >= _TYPO
