"""The names that a text may use, and what each of their spellings means."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from regretlab.errors import InputError, quoted
from regretlab.notation.spelling import GREEK, spelled_alike

KEYWORDS = ("if", "else", "and", "or")
CONSTANTS = ("pi", "e")
ARITHMETIC = dict.fromkeys(("sqrt", "cbrt", "exp", "ln", "abs", "Phi"), 1)
MOMENTS = {"E": 1, "Var": 1, "Cov": 2, "Bias": 1, "MSE": 1, "SD": 1}
UNKNOWN_FUNCTIONS = {"sin", "cos", "tan", "cot", "sinh", "cosh", "erf", "det", "lim", "arg", "prod"}
_CAPITALS_ONLY = "O", "Theta"  # o(…) says more than O(…) does, and θ is a letter
_ALIASES = {"log": "ln", "eps": "epsilon", "varepsilon": "epsilon", "infinity": "inf"}
# Such a word is one name that the text lacks, however well its letters would multiply.
_ONE_NAME = re.compile(
    "|".join(["bar|hat|star|tilde", *(word for word in GREEK if len(word) > 2), *UNKNOWN_FUNCTIONS])
)


class UnknownWord(InputError):
    def __init__(self, word: str) -> None:
        super().__init__(f"it cannot use {quoted(word)}")
        self.word = word


class Malformed(InputError):
    pass


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Letter case matters only where it tells two words apart."""

    symbols: tuple[str, ...] = ()
    functions: Mapping[str, int] = field(default_factory=lambda: ARITHMETIC)
    """With the number of arguments of each. A negative one is a least number."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    analysis: bool = False
    """Whether it has derivatives, suprema, limits and intervals."""
    defined: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The names and functions that a person has defined, with the parameters of each."""
    random: frozenset[str] = frozenset()
    rule: str = ""
    """The name of the rule under discussion, which a bare Bias or Var speaks of."""
    data: str = ""
    """The symbol that holds all that the sample S says."""
    by_custom: bool = False
    """Whether E(X − m)² and nε²/2σ² are read as most books mean them, and not refused."""

    @cached_property
    def _meanings(self) -> dict[str, str]:
        own = (*KEYWORDS, *CONSTANTS, *self.functions, *self.symbols)
        folded = {word.lower(): word for word in own if word not in _CAPITALS_ONLY}
        known = {alias: folded[word] for alias, word in _ALIASES.items() if word in folded}
        known |= {alias: word for alias, word in self.aliases.items() if word in own}
        known = {alias.lower(): word for alias, word in known.items()} | folded | known
        exact = {word: word for word in own}
        return {spelled_alike(typed): word for typed, word in (known | exact).items()}

    def meaning(self, typed: str) -> str | None:
        typed = spelled_alike(typed)
        return self._meanings.get(typed) or self._meanings.get(typed.lower())

    def split(self, run: str) -> list[str] | None:
        """A run of letters as one word, or else as a product of symbols. Each is as typed."""
        if self.meaning(run):
            return [run]
        if all(self.meaning(letter) in self.symbols for letter in run):
            words = list(run)
        else:
            words = self._fewest_words(run)
        names_in_words = [name for word in words for name in _ONE_NAME.findall(word)]
        is_product = any(self.meaning(word) in self.symbols for word in words)
        broken_up = run.lower() in GREEK or _ONE_NAME.findall(run) != names_in_words
        return words if is_product and not broken_up else None

    def _fewest_words(self, run: str) -> list[str]:
        best: dict[int, list[str]] = {0: []}
        for end in range(1, len(run) + 1):
            for start in [start for start in best if end - start <= 30]:
                word = self.meaning(run[start:end]) if run[start].isalpha() else None
                if word and word not in KEYWORDS and len(best[start]) < len(best.get(end, run)):
                    best[end] = [*best[start], run[start:end]]
        return best.get(len(run), [])
