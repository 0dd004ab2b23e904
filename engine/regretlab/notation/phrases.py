"""Tokens whose meaning depends on their neighbours: d/dx, X₁ + … + Xₙ, brackets and bars."""

import re

from regretlab.errors import Ambiguous
from regretlab.notation.vocabulary import MOMENTS, Malformed, UnknownWord, Vocabulary

OPENING, CLOSING = ("(", "[", "{", "⌊", "⌈"), (")", "]", "}", "⌋", "⌉")
_ROUNDING = {"⌊": ("⌋", "#floor"), "⌈": ("⌉", "#ceil")}
_OPEN, _CLOSE, _D, _N = r"[(\[{]", r"[)\]}]", "[?@]d", "@[nN]"
_AROUND_A_TERM = ("", "+", ",", "=", "≈", "→", "<", "<=", ">", ">=")
_DOTS = " + ?… + "
_TO_N = rf"(?: \^ (?:{_N}|{_OPEN} {_N} {_CLOSE}))?"
_I, _J, _UNEQUAL = "[?@]i", "[?@]j", "≠"
_SUMS = {
    rf"{_I} = 1|(?:1 <= )?{_I} <= {_N}|{_I} ∈ \[ {_N} ]": "#sum",
    rf"{_J} = 1": "#sum_j",
    rf"{_I} , {_J}(?: = 1)?": "#sum #sum_j",
    rf"{_I} {_UNEQUAL} {_J}": "#sum #sum_others",
    rf"{_J} {_UNEQUAL} {_I}": "#sum_others",
    rf"{_I} < {_J}": "#sum_pairs",
}
_DRAWN = r"\?_ \{ [?@][Ss] \?~ (?:\?[A-Z]\w*|#P|@n|\S+ \( @mu , @sigma \^ 2 \))(?: \^ @n)? }"
_PRIMED = r"#Rcal (?:'|\^ '|\^ \{ ' }|\?_ \{ \[ 0 , 1 ] })(?= )"
_ONE_SIDED, _SIDES = r"↦ (\{ @\w+ → \S+) \^ (?:([-+])|\{ ([-+]) }) }", {"+": "↘", "-": "↗"}
_SQUARED = r"\^ (?:2|\{ 2 })"
_SECOND_SLOPE = (
    rf"(?<= )(?:(⧸ \{{ )|(?<![/^] )){_D} {_SQUARED} (?:#(?P<of>\w+) )?(?(1)}} \{{|/) "
    rf"{_D} @(?P<by>\w+) {_SQUARED}(?(1) }})(?= )"
)
_SLOPE_OF_ANYTHING = r"⧸ \{ \?d ((?:[^{}]|\{[^{}]*})+?) } \{ \?d @(\w+) }"
_SLOPES = (
    rf"(?<![/^] ){_D} (?:#(?P<of>\w+) )?/ {_D} @(?P<by>\w+)",
    rf"⧸ {_OPEN} {_D} (?:#(?P<of>\w+) )?{_CLOSE} {_OPEN} {_D} @(?P<by>\w+) {_CLOSE}",
)


def finished(words: list[str], vocabulary: Vocabulary) -> list[str]:
    """Raises UnknownWord for an unknown word that is no part of a phrase."""
    if re.search(r"(?<![\w.^])(?<!\^ )\d+ ⧸ \{ \d+ } \{ \d+ }", " ".join(words)):
        raise Ambiguous("a number before a fraction could be added or multiplied; write + or ×")
    words = _with_phrases_read(words, vocabulary) if vocabulary.analysis else words
    for unknown in (word for word in words if word.startswith("?")):
        raise UnknownWord(unknown[1:])
    words = _with_rounding_named(_with_squares_moved(words))
    return _with_bars_paired(list(map(_called, words, [*words[1:], ""])))


def ends_an_operand(token: str) -> bool:
    return token[:1].isdigit() or token[:1] in (*CLOSING, "@", "%", "⟩")


def _with_phrases_read(words: list[str], vocabulary: Vocabulary) -> list[str]:
    def slope(phrase: re.Match[str]) -> str:
        if not phrase["of"]:
            return f"∂ @{phrase['by']}"
        is_its_own = vocabulary.defined.get(phrase["of"], ())[:1] == (phrase["by"],)
        return f"#{phrase['of']} '" if is_its_own else phrase[0]

    def second_slope(phrase: re.Match[str]) -> str:
        of, by = phrase["of"] or "", phrase["by"]
        is_its_own = vocabulary.defined.get(of, ())[:1] == (by,)
        return f"#{of} ' '" if is_its_own else phrase[0] if of else f"∂ @{by} ∂ @{by}"

    def at_its_parameters(call: re.Match[str]) -> str:
        parameters = " , ".join(f"@{word}" for word in vocabulary.defined.get(call[1], ()))
        return f"{call[0]} ( {parameters} )" if parameters else call[0]

    text = re.sub(_PRIMED, "#Rcalprime", f" {' '.join(words)} ")
    if "sum" in vocabulary.functions:
        text = _with_dots_summed(text)
        if "?X_k" in text and not re.search(r"\bj\b|_j\b", text):
            text = text.replace("?X_k", "@X_j").replace("?k ", "?j ").replace("?sum_k", "#sum_j")
    text = re.sub(r" \?≲ (.+)", r" <= #O ( \1) ", text)
    text = re.sub(r"(#(?:Bias|MSE|Var) \( @\w+) , @(?:mu|p) \)", r"\1 )", text)
    text = re.sub(r"(#R \( @\w+ ,) @(?:mu|p) =", r"\1", text)
    text = (
        text.replace("#R ' ", "#Rcalprime ")
        if vocabulary.defined.get("R", "")[:1] == ("rule",)
        else text
    )
    text = re.sub(_SECOND_SLOPE, second_slope, text)
    text = re.sub(r" \?asymp (.+)", r" = #Theta ( \1) ", text)
    for pattern in _SLOPES:
        text = re.sub(f"(?<= ){pattern}(?= )", slope, text)
    text = re.sub(_SLOPE_OF_ANYTHING, r"( ∂ @\2 [ \1 ] )", text)
    text = re.sub(rf"#(\w+)(?: ')++(?! {_OPEN})", at_its_parameters, text)
    for index, sums in _SUMS.items():
        text = re.sub(rf"#sum \?_ {_OPEN} (?:{index}) {_CLOSE}", sums, text)
    text = re.sub(rf"(#sum\w*){_TO_N}(?= )", r"\1", text)
    if re.search(r"#sum\w* (?:#sum #sum_others|#sum_pairs)", text):
        raise Ambiguous("write a sum over pairs alone, as sum_{i != j} or sum_{i < j}")
    text = re.sub(r"(?<=#Ind )\?_ |(?<=[⊤⊥↦] )\?_ ", "", text)
    text = re.sub(r"↦ \{ (?:\| (@\w+) \| →|(@\w+) → \?±) @inf }", r"↔ { \1\2 → @inf }", text)
    text = re.sub(_ONE_SIDED, lambda limit: f"{_SIDES[limit[2] or limit[3]]} {limit[1]} }}", text)
    if "E_S" in vocabulary.aliases:
        text = re.sub(rf"(#E|#P|#Var) {_DRAWN}", r"\1", text)
    else:  # a mean over the prior
        text = re.sub(r"#E \?_ \{ @(?:mu|p) \?~ @pi }", "#E", text)
    if vocabulary.rule:
        text = re.sub(
            r"#(?:Bias|Var|MSE)(?= (?:\^ (?:2|\{ 2 }) )?(?:$|[-+=)\]}]))",
            rf"\g<0> [ @{vocabulary.rule} ]",
            text,
        )
    if not vocabulary.data:  # whatever is random here is so given the data
        text = text.replace("| ?S ", "")
    text = re.sub(r"∈ (#O|#Theta) \(", r"= \1 (", text.replace("?Ocal ", "#O "))
    text = re.sub(r"(?<=[⊤⊥] )\{ (@\w+) ∈ #Theta }", r"\1", text)
    return text.replace("∈ ?Rbb ", "∈ ( - @inf , @inf ) ").split()


def _with_dots_summed(text: str) -> str:
    """f(X₁) + … + f(Xₙ) is the sum of f(Xᵢ)."""
    before, dots, after = text.partition(_DOTS)
    words, depth, length = after.split(), 0, 0
    for word in words:
        depth += (word in OPENING) - (word in CLOSING)
        if depth < 0 or (not depth and word in (*_AROUND_A_TERM, "-")):
            break
        length += 1
    last = " ".join(words[:length])
    first, second, term = (last.replace("@X_n", x) for x in ("@X1", "@X2", "@X_i"))
    head = before.removesuffix(f" + {second}")
    rest = head.removesuffix(f" {first}")
    is_a_whole_term = rest != head and rest.rpartition(" ")[2] in (*_AROUND_A_TERM, *OPENING)
    if not (dots and is_a_whole_term and first != last) or "@X_i" in last:
        return text
    return _with_dots_summed(f"{rest} ( #sum ( {term} ) ) {' '.join(words[length:])} ")


def _with_squares_moved(words: list[str]) -> list[str]:
    """Bias²(…) is the square of Bias(…)."""
    text = " ".join(words)
    if not (square := re.search(r"#(?:Bias|E|SD) (\^ (?:2|[({] 2 [)}]) )(?=[(\[])", text)):
        return words
    rest, depth = text[square.end() :].split(), 0
    for place, word in enumerate(rest):
        if not (depth := depth + (word in OPENING) - (word in CLOSING)):
            moved = ["[", *rest[1:place], "]", "^", "2", *rest[place + 1 :]]
            return _with_squares_moved([*text[: square.start(1)].split(), *moved])
    return words


def _with_rounding_named(words: list[str]) -> list[str]:
    named, opened = list[str](), [""]
    for word in words:
        if word in OPENING:
            opened.append(word)
        elif word in CLOSING:
            opener = opened.pop() if len(opened) > 1 else ""
            if _ROUNDING.get(opener, ("",))[0] != (word if word in "⌋⌉" else ""):
                raise Malformed("a floor's or a ceiling's bracket has no partner")
        named += [_ROUNDING[word][1], "["] if word in _ROUNDING else ["]" if word in "⌋⌉" else word]
    return named


def _called(word: str, following: str) -> str:
    """With no bracket after it, `$` takes the next factor and `∑` the whole product."""
    is_a_sum = word.partition("_")[0] == "#sum"
    if not word.startswith("#") or (following in (*OPENING, "'") and not is_a_sum):
        return word
    if word == "#sqrt":
        return "√"
    return ("∑" if word[1:] in MOMENTS or is_a_sum else "$") + word[1:]


def _with_bars_paired(words: list[str]) -> list[str]:
    """Each | opens or closes an absolute value. One that is left over means "given"."""
    paired: list[str] = []
    open_bars = [0]  # per open bracket
    for index, word in enumerate(words):
        if word in OPENING:
            open_bars.append(0)
        elif word in CLOSING and len(open_bars) > 1:
            open_bars.pop()
        elif word == "|":
            after_operand = bool(paired) and ends_an_operand(paired[-1])
            if after_operand and open_bars[-1]:
                word, open_bars[-1] = "⟩", open_bars[-1] - 1
            elif not after_operand or _bars_in_bracket(words[index:]) % 2 == 0:
                word, open_bars[-1] = "⟨", open_bars[-1] + 1
        paired.append(word)
    return paired


def _bars_in_bracket(words: list[str]) -> int:
    depth = count = 0
    for word in words:
        depth += (word in OPENING) - (word in CLOSING)
        if depth < 0:
            break
        count += word == "|" and not depth
    return count
