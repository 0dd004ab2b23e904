"""A typed line cut into its clauses and its remark, by the words and arrows between them."""

import re
from dataclasses import dataclass, replace

from regretlab.checker.remarks import apart_from_its_remark
from regretlab.errors import InputError
from regretlab.notation.phrases import CLOSING, OPENING
from regretlab.notation.reader import check_length
from regretlab.notation.scanner import Kind, Piece, scan
from regretlab.notation.spelling import WIDE_SPACE
from regretlab.notation.tree import ORDERS

LONGEST_LINE = 800
Pieces = tuple[Piece, ...]
_RELATIONS = ("=", *ORDERS, "≈", "~", "∈", "→", "≠", "≲")
_SO = r"(?i:(?:and )?(?:so(?: that)?|hence|thus|therefore|then|clearly)|i \. e \.|∴)"
_SO += r"|(?i:(?:which )?(?:gives|yields)|giving)"
_FILLER = (
    r"(?i:now|also|wlog|finally|similarly|we (?:have|get|obtain|find)|(?:note|recall)(?: that)?)"
)
_TAKE = r"(?i:tak(?:e|ing)|consider|set(?:ting)?|choose|pick|put|fix|(?:suppose|assume)(?: that)?)"
_TAKE += r"|(?i:(?:we )?(?:need|want|require)(?: that)?)"
_TAKE += r"|(?i:it (?:suffices|is enough) (?:that|to (?:have|take)))"
_EQUALITY = r"(?i:(?:with )?equality(?: holds)?|(?:attained|achieved))"
_IFF = r"(?i:iff|if and only if)|⇔"
_IF = r"(?P<all>(?i:for (?:all|every|any|each))|∀)|(?i:for|if|when(?:ever)?|at|provided(?: that)?)"
_OPENING = re.compile(
    rf"(?:(?:{_SO}|{_FILLER}) (?:[,:] )?)*(?P<takes>(?:{_TAKE}) )?"
    rf"(?:(?P<equality>{_EQUALITY} )(?:(?P<only>{_IFF}|only (?:at|if|when)) |(?:at|when|if|for) )?"
    rf"|(?P<at>(?i:at|when) )(?=\w+ = ))?"
)
_TURN = re.compile(rf"(?P<joint>(?:[⇒⇐]|{_IFF}) )|(?=(?:{_EQUALITY}|{_SO}) )")
_LEADING_IF = re.compile(rf"(?:(?:{_SO}|{_FILLER}) (?:, )?)*(?:{_IF}|[wW]ith) ")
_TRAILING_IF = re.compile(
    rf"(?:(?:{_IF}) |, (?=\w+ (?:∈ |[<>]=? 0 $))|(?P<where>where |with (?!equality)))(?=\S)"
)
_OF_AN_ARM = re.compile(r"^(mu|muhat|[xX]bar)_i$")
_WITH_PROBABILITY = re.compile(r"with probability (?:at (?P<end>least|most) |(?P<sign>[<>]=?) )?")
_THEN = re.compile(r"(?:[,:] )?(?:then|we (?:have|get)) |[,:] ")


@dataclass(frozen=True)
class Clause:
    pieces: Pieces = ()
    joint: str = ""
    """The ⇒ or ⇔ before it."""
    place: str = ""
    """`at` if it says where a bound is attained, and `iff` if it says that there is no other."""
    approach: Pieces = ()
    """What follows the `as` of a limit."""
    takes: bool = False
    """It starts with a word such as `take` or `suppose`."""
    condition: Pieces = ()
    """What follows its `if` or `for`."""
    for_all: bool = False


def clauses(line: str) -> tuple[list[Clause], str]:
    """With the remark, which is a reason in words or what follows #."""
    check_length(line, LONGEST_LINE)
    mathematics, remark = apart_from_its_remark(line)
    pieces, said = _without_punctuation(scan(mathematics)), list[Clause]()
    if pieces and pieces[0].text == "+":
        raise InputError("a row that starts with + goes on with the row above, and there is none")
    under, pieces = _leading_condition(_with_its_aside_in_words(pieces))
    if re.fullmatch(r"\w+ = [^=<>]*", text_of(under.condition)):
        said.append(Clause(under.condition, takes=True))
    while pieces:
        clause, pieces = _first_clause(pieces)
        is_joined = clause.joint or re.match(rf"[⇒⇐]|{_IFF}", text_of(pieces))
        for part in _apart(_with_its_approach(clause), is_joined=bool(is_joined)):
            if under.condition and part.condition:
                raise InputError("give a line's conditions together, joined by: and")
            outer = replace(part, condition=under.condition, for_all=under.for_all)
            said.append(outer if under.condition else part)
    return [each for clause in said for each in _for_each_arm(clause)], remark


def _with_its_aside_in_words(pieces: Pieces) -> Pieces:
    """A bracket set apart at the end is a condition, or says what moves: (t > 0), (n → ∞)."""
    opening = [0, *(place + 1 for place in _top_level(pieces)[:-1])][-1]
    before, inside = pieces[:opening], pieces[opening + 1 : -1]
    is_apart = before and pieces[opening].text == "(" and re.search("quad|&&", pieces[opening].gap)
    if not (is_apart and _claims(before) and _claims(inside)):
        return pieces
    return (*before, Piece(Kind.RUN, "as" if split_at(inside, "→")[1:] else "for"), *inside)


def _for_each_arm(clause: Clause) -> list[Clause]:
    """What is said of μ̂ᵢ and μᵢ is said of both arms."""

    def of(arm: str) -> Clause:
        pieces = (replace(x, text=_OF_AN_ARM.sub(rf"\g<1>_{arm}", x.text)) for x in clause.pieces)
        return replace(clause, pieces=tuple(pieces))

    return [clause] if of("1") == clause else [of("1"), of("2")]


def _matched(pattern: re.Pattern[str], pieces: Pieces) -> tuple[re.Match[str] | None, Pieces]:
    """Its match at their start, and the pieces after that."""
    start = pattern.match(text_of(pieces) + " ")
    return start, pieces[len(start[0].split()) :] if start else pieces


def _leading_condition(pieces: Pieces) -> tuple[Clause, Pieces]:
    """`For all t > 0, …` speaks of the whole line."""
    opening, rest = _matched(_LEADING_IF, pieces)
    for place in _top_level(rest) if opening else ():
        then, claim = _matched(_THEN, rest[place:])
        if opening and then and place and _claims(claim):
            if re.fullmatch(r"\w+", text_of(rest[:place])) and re.match(
                r"\w+ [<>∈]", text_of(claim)
            ):
                continue  # the comma of `for all x, y > 0`
            return Clause(condition=_conditions(rest[:place]), for_all=bool(opening["all"])), claim
    return Clause(), pieces


def _first_clause(pieces: Pieces) -> tuple[Clause, Pieces]:
    turn, pieces = _matched(_TURN, pieces)
    joint = turn["joint"] if turn else None
    opening, pieces = _matched(_OPENING, pieces)
    assert opening  # all of it is optional
    ends = (end for end in _words_in(pieces) if end and _matched(_TURN, pieces[end:])[0])
    end = next(ends, len(pieces))
    clause = Clause(
        _without_punctuation(pieces[:end]),
        "" if not joint else joint[0] if joint[0] in "⇒⇐" else "⇔",
        "iff" if opening["only"] else "at" if opening["equality"] or opening["at"] else "",
        takes=bool(opening["takes"]),
    )
    return clause, pieces[end:]


def _with_its_approach(clause: Clause) -> Clause:
    pieces = clause.pieces
    for place in _top_level(pieces):
        before, after = pieces[:place], pieces[place + 1 :]
        if pieces[place].text in ("as", "when", "for") and split_at(after, "→")[1:]:
            if not (
                split_at(before, "→")[1:] or {"O", "Theta", "Ocal"} & {*text_of(before).split()}
            ):
                raise InputError("“as … -> …” belongs after a limit, as in -> 0 as n -> inf")
            rest = next(
                (end for end in _words_in(after) if _is_a_condition(after[end:])), len(after)
            )
            pieces, approach = _without_punctuation(before) + after[rest:], after[:rest]
            return replace(clause, pieces=pieces, approach=_without_punctuation(approach))
    return clause


def _is_a_condition(pieces: Pieces) -> bool:
    return bool(_matched(_TRAILING_IF, pieces)[0]) and "else" not in text_of(pieces).split()


def _apart(clause: Clause, *, is_joined: bool) -> list[Clause]:
    """Its `where v = …` first, and then each of its claims, with any `if …` that ends it."""
    pieces, first = _as_a_chance(clause.pieces), []
    clause = replace(clause, pieces=pieces)
    for place in _words_in(pieces):
        if _claims(pieces[:place]) and _is_a_condition(pieces[place:]):
            word, rest = _matched(_TRAILING_IF, pieces[place:])
            assert word
            clause = replace(clause, pieces=_without_punctuation(pieces[:place]))
            if word["where"]:
                first = [Clause((Piece(Kind.RUN, "where"), *part)) for part in _claims_in(rest)]
            else:
                again, past = _matched(_TRAILING_IF, rest)  # as after the comma of `, for t > 0`
                for_all = bool(word["all"] or (again and again["all"]))
                clause = replace(clause, condition=_conditions(past), for_all=for_all)
            break
    if is_joined or clause.place or clause.approach:
        return [*first, replace(clause, pieces=_as_one(_claims_in(clause.pieces)))]
    opening, *later = _claims_in(clause.pieces)
    # In `take μ = 0, R(…) = …`, only what is said of a single letter is taken.
    others = (replace(clause, pieces=x, takes=clause.takes and _claims(x[:2])) for x in later)
    return [*first, replace(clause, pieces=opening), *others]


def _as_a_chance(pieces: Pieces) -> Pieces:
    """`… with probability at least 1 − δ` is P(…) ≥ 1 − δ."""
    for place in _words_in(pieces):
        words, chance = _matched(_WITH_PROBABILITY, pieces[place:])
        if words and _claims(event := _without_punctuation(pieces[:place])):
            sign = words["sign"] or {"least": ">=", "most": "<=", None: "="}[words["end"]]
            return (*scan("P("), *event, *scan(f") {sign}"), *chance)
    return pieces


def _claims_in(pieces: Pieces) -> list[Pieces]:
    """Those that a comma or a wide gap sets apart, or an `and` that the grammar cannot take."""
    if len(sides := split_at(pieces, "=")) == 2 and re.match(r": \w+(?: ~|$)", text_of(sides[1])):
        return _claims_in((sides[1][1], *scan("="), *sides[0], *sides[1][2:]))  # … =: Z
    for place in _top_level(pieces)[1:]:
        piece, before, after = pieces[place], pieces[:place], pieces[place + 1 :]
        is_decimal = before[-1].kind is Kind.NUMERAL and after and not after[0].gap
        is_comma = piece.text in (",", ";", ":") and not (
            is_decimal and after[0].kind is Kind.NUMERAL
        )
        is_and = piece.text == "and" and not _is_one_condition(pieces)
        is_gap = (
            re.search("quad|&", piece.gap) and _is_an_operand(before[-1]) and _is_an_operand(piece)
        )
        rest = after if is_comma or is_and else pieces[place:]
        rest = rest[1:] if is_comma and text_of(rest[:1]) == "and" else rest
        if (is_comma or is_and or is_gap) and _claims(before) and _claims(rest[1:]):
            return [before, *_claims_in(rest)]
    subject, *law = split_at(pieces, "~", most=1)
    if law and (named := split_at(subject, "=")[0]) not in ((), subject):  # Z = … ~ N(0, 1)
        return [subject, (*named, *pieces[len(subject) :])]
    *earlier, last = split_at(pieces, "=")
    if earlier and earlier[-1] and (value := split_at(last, "∈")[0]) != last:  # α = … ∈ (0, 1)
        return [pieces[: len(pieces) - len(last) + len(value)], last]
    if len(earlier) > 1 and text_of(earlier[1]).startswith("arg"):  # α* = argmin … = …
        return [pieces[len(earlier[0]) + 1 :], (*pieces[: len(earlier[0]) + 1], *last)]
    return [pieces]


def _is_one_condition(pieces: Pieces) -> bool:
    """Only inequalities are joined by `and`. Each of several equations is a claim of its own."""
    return not any(split_at(pieces, sign)[1:] for sign in ("=", "~")) or bool(
        split_at(pieces, "or")[1:]
    )


def _is_an_operand(piece: Piece) -> bool:
    is_word = piece.kind is not Kind.SIGN and piece.text not in ("and", "or", "in", "if", "else")
    return is_word or piece.text in (*CLOSING, *OPENING, "⧸", "√")


def _conditions(pieces: Pieces) -> Pieces:
    """As one condition. That Xᵢ and Xⱼ are different draws goes without saying."""
    text = text_of(pieces)
    if re.fullmatch(r"\w+ , \w+ (?:[<>]=?|∈) .*", text):
        return _as_one([pieces[:1] + pieces[3:], pieces[2:]])
    is_an_index = re.fullmatch(r"i(?: ≠ j| (?:= |∈ \{ )1 , (?:2 ,? ?)?(?:… , n)?[ }]*)?", text)
    return () if is_an_index else _as_one(_claims_in(pieces))


def _as_one(claims: list[Pieces]) -> Pieces:
    return tuple(piece for claim in claims for piece in (Piece(Kind.RUN, "and"), *claim))[1:]


def _claims(pieces: Pieces) -> bool:
    return any(pieces[place].text in (*_RELATIONS, "in") for place in _top_level(pieces))


def _without_punctuation(pieces: Pieces) -> Pieces:
    while pieces and pieces[-1].text in (".", ",", ";", ":"):
        pieces = pieces[:-1]
    return pieces


def _top_level(pieces: Pieces) -> list[int]:
    """The places that no bracket encloses."""
    depth, places = 0, []
    for place, piece in enumerate(pieces):
        depth += (piece.text in OPENING) - (piece.text in CLOSING)
        if not depth:
            places.append(place)
    return places


def _words_in(pieces: Pieces) -> list[int]:
    """The places at which a clause or a condition could start."""
    starts = ("⇒", "⇐", "⇔", "∴", "∀", ",")
    top = ((place, pieces[place].text) for place in _top_level(pieces))
    return [place for place, text in top if text.isalpha() or text in starts]


def split_at(pieces: Pieces, sign: str, most: int = LONGEST_LINE) -> list[Pieces]:
    cuts = [place for place in _top_level(pieces) if pieces[place].text == sign][:most]
    return [pieces[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(pieces)], strict=True)]


def text_of(pieces: Pieces) -> str:
    """With a space between each two, so that a pattern can match whole pieces."""
    return " ".join(piece.text for piece in pieces)


def joined_row(above: str, row: str) -> tuple[str, bool] | None:
    """The two as one line, if the row may go on with the sum above it, and whether it surely does.

    A row that starts with a minus may as well be a new line.
    """
    try:
        check_length(max(above, row, key=len), LONGEST_LINE)
        mathematics, _ = apart_from_its_remark(above)
        ending, start = scan(mathematics)[-1:], scan(apart_from_its_remark(row)[0])
    except InputError:
        return None
    if not (ending and start):
        return None
    operators, relations = ("+", "-", "*", "/"), ("=", *ORDERS)
    whole, first = f"{mathematics} {row}", start[0].text
    if ending[0].text in (*operators, *relations):
        return None if first in (*operators, *relations) else (whole, True)
    if first == "-":
        is_spaced = re.search(rf"(?:{WIDE_SPACE})\s*$", mathematics) or "quad" in start[0].gap
        is_a_claim = any(split_at(start, sign)[1:] for sign in relations)
        return whole, bool(is_spaced) and not is_a_claim
    return (whole, True) if first in operators else None
