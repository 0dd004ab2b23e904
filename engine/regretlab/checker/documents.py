"""A document's displayed rows, each checked. Its prose only names things and sets conditions."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from regretlab.checker.clauses import clauses
from regretlab.checker.conditions import inequalities
from regretlab.checker.derivation import Derivation
from regretlab.checker.findings import Unchecked, Verdict
from regretlab.checker.lines import Line
from regretlab.checker.settings import Setting
from regretlab.checker.statements import Statement, statement
from regretlab.checker.suppositions import supposing
from regretlab.errors import InputError
from regretlab.notation.displays import Display, displays
from regretlab.notation.effort import budget
from regretlab.notation.tree import ZERO

MOST_ROWS, _MOST_INLINE = 500, 12
_INLINE = re.compile(
    r"(?:\b(?P<word>[A-Za-z]{1,9})[\s~]{1,20})?(?:\$(?P<a>[^$]+)\$|\\\((?P<b>.{1,400}?)\\\))"
)
_GRANTS = re.compile(r"(?i:tak(?:e|ing)|let|for|at|if|when|suppose|choos(?:e|ing)|set(?:ting)?)")
_ASKS_FOR = re.compile(
    r"(?i:\b(?:need|want|require|suffices|enough|solv\w+|set|setting|if|iff|when\w*|provided"
    r"|condition|such that|so that|as long as)\b)"
)


def derive_document(setting: Setting, text: str, *, markdown: bool) -> list[tuple[int, Line]]:
    """Each row, with the number of the line that it starts on."""
    shown = displays(text, markdown=markdown)
    rows = [row for display in shown for row in display.rows]
    if not rows:
        raise InputError(r"it has no displayed mathematics, such as \[…\], $$…$$ or align")
    if (count := max(len(rows), len(shown) - 1)) > MOST_ROWS:
        raise InputError(f"a document may have {MOST_ROWS} displayed rows, not {count:,}")
    state = Derivation(setting, forgiving=False)
    for display, following in pairwise(shown):
        state = _with_its_prose(state, display, following.prose)
        is_asked_for = bool(_ASKS_FOR.search(_last_sentence(display.prose)))
        texts = [row.text for row in display.rows]
        for place, row in enumerate(texts):
            may_be_supposed = (is_asked_for and not place) or any(
                map(_has_a_joint, texts[place + 1 :][:1])
            )
            state = _with_row(state, row, may_be_supposed=may_be_supposed)
    return [
        (row.line, replace(line, text=row.text))
        for row, line in zip(rows, state.lines, strict=True)
    ]


def _with_row(state: Derivation, row: str, *, may_be_supposed: bool) -> Derivation:
    """A condition is not always true, but it may be asked for, or follow from the one before."""
    added = state.add(row)
    if added.outcome.verdict is not Verdict.FAILS or not added.premise or _has_a_joint(row):
        return added
    if (
        state.premise
        and state.outcome.accepted
        and (then := state.add(f"⇒ {row}")).outcome.accepted
    ):
        return then
    claim = added.premise.whole
    is_a_condition = (
        claim.args[-1] == ZERO
        or claim.op == "or"
        or any(sign != "=" for sign in added.premise.signs)
    )
    if (
        may_be_supposed
        and is_a_condition
        and (then := state.add(f"suppose {row}")).outcome.accepted
    ):
        return replace(then, supposed=state.supposed)
    return added


def _has_a_joint(row: str) -> bool:
    with suppress(InputError):
        return any(clause.joint for clause in clauses(row)[0][:1])
    return False


def _last_sentence(prose: str) -> str:
    return re.split(r"[.!?]\s++(?=[A-Z])|\n *\n", prose.rstrip())[-1]


def _with_its_prose(state: Derivation, display: Display, after: str) -> Derivation:
    """A name lasts from then on. A condition is for the display that ends its paragraph."""
    setting, supposed = replace(state.setting, taken={}), []
    *earlier, paragraph = re.split(r"\n *\n", display.prose.rstrip())
    gloss = re.split(r"\.\s|\n *\n", after)[0] if re.match(r"\s*(?:where|with)\b", after) else ""
    for prose, is_near in (" ".join(earlier), False), (paragraph, True), (gloss, True):
        for word, formula in _inline(prose):
            with suppress(InputError, Unchecked), budget():
                said = _one_statement(formula, setting)
                if said.introduces or said.defines:
                    setting = _having_named(said)
                elif (
                    is_near
                    and _GRANTS.fullmatch(word)
                    and (said.signs == ("=",) or inequalities(said.whole))
                ):
                    supposing(setting, said.whole)
                    supposed.append(said.whole)
    return replace(state, setting=setting, supposed=tuple(supposed), aside=None)


def _inline(prose: str) -> Iterator[tuple[str, str]]:
    """The latest formulas that may define or suppose something, each with the word before it."""
    formulas = (
        (m["word"] or "", m["a"] or m["b"]) for m in _INLINE.finditer(prose.replace(r"\$", ""))
    )
    claims = [pair for pair in formulas if re.search(r"[=<>]|\\(?:[lg]eq?|in)\b", pair[1])]
    return iter(claims[-_MOST_INLINE:])


def _one_statement(formula: str, setting: Setting) -> Statement:
    if len(said := clauses(formula)[0]) < 1:
        raise InputError("it says nothing")
    return statement(replace(said[0], takes=True), setting)


def _having_named(said: Statement) -> Setting:
    if not said.defines:
        return said.setting
    state = Derivation(said.setting).take(replace(said, members=said.members[:1], signs=()))
    return state.setting if state.outcome.accepted else said.setting
