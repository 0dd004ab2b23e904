"""Whether a line gives a new name, which names may be given, and what to say of an unknown one."""

import re

from regretlab.checker import names
from regretlab.checker.settings import Setting
from regretlab.checker.shapes import shape
from regretlab.errors import InputError, quoted
from regretlab.notation.spelling import spelled_alike
from regretlab.notation.tree import Tree, name
from regretlab.notation.vocabulary import (
    CONSTANTS,
    KEYWORDS,
    MOMENTS,
    UNKNOWN_FUNCTIONS,
    Vocabulary,
)
from regretlab.notation.writer import symbol

_RESERVED = {*KEYWORDS, *CONSTANTS, *MOMENTS, "P", "Ind", "sum", "inf", "let", "Normal"}
_RESERVED |= {"number", "name", "neg", "chain", "slope", "sup", "where", "sign", "clip", "roughly"}
_NAME = r"[A-Za-z]\w*"
DEFINITION = re.compile(
    rf"(?P<let>(?i:let|define|where) )?(?P<name>{_NAME})"
    rf"(?: \( (?P<parameters>{_NAME}(?: , {_NAME})*) \))? =(?= |$)"
)


def is_a_symbol(start: re.Match[str], setting: Setting) -> bool:
    """So that `let μ = 0` gives it a value. Z alone may be defined afresh, by standardising."""
    word = spelled_alike(start["name"])
    word = word if word.startswith("X_i") else word.replace("Xbar", "xbar")
    return (
        not start["parameters"]
        and word != "Z"
        and word in setting.symbols.keys() - setting.definitions
    )


def is_new(start: re.Match[str], text: str, setting: Setting) -> bool:
    """`D = x̄₁ − x̄₂` needs no let, and neither does standardising as Z."""
    typed, vocabulary = spelled_alike(start["name"]), setting.vocabulary
    word = vocabulary.meaning(typed)
    if word in setting.declared:
        return _is_a_persons_own(start, word, setting)
    if start["parameters"] or not word:  # a subscript on E or log makes no new function
        stem = vocabulary.meaning(re.split(r"[_\d]|bb$", typed)[0])
        is_ours = typed == "V" or (stem in vocabulary.functions and stem not in setting.functions)
        return not (vocabulary.split(typed) or (is_ours and start["parameters"]))
    is_other_case = word != typed and word.lower() == typed.lower() and word in text.split()
    is_estimate = word == names.usual_meanings(setting.laws).get(typed)
    return is_other_case or is_estimate or typed == "E" or word in ("Z", "P", "O", *MOMENTS)


def _is_a_persons_own(start: re.Match[str], declared: str, setting: Setting) -> bool:
    """As c is beside C, and as R(α) is, which has no rule in it."""
    vocabulary = setting.vocabulary
    if len(declared) == 1 and start["name"] != declared:
        return True
    parameters = (start["parameters"] or "").split(" , ")
    has_a_rule = any(vocabulary.meaning(x) in vocabulary.random - {"mu", "p"} for x in parameters)
    return declared == names.RISK and not has_a_rule and not any("hat" in x for x in parameters)


def check_is_the_risk(parameters: list[str], body: Tree, setting: Setting) -> None:
    """R(u, μ) = … may only say again what R is. R(α, μ) is a function of the person's own."""
    own, risk = setting.functions[names.RISK]
    restated = body.given(dict(zip(parameters, map(name, own), strict=False)))
    if parameters[0] not in setting.symbols and shape(restated) != shape(risk):
        raise InputError("R(rule, mu) is the risk, E[(rule - mu)^2]; only let gives it another use")


def parameter_named(typed: str, vocabulary: Vocabulary) -> str:
    word = vocabulary.meaning(typed)
    return word if word and word in vocabulary.symbols else spelled_alike(typed)


def check_name(word: str, setting: Setting) -> None:
    taken = _RESERVED | setting.vocabulary.functions.keys() - {*setting.functions, "O", "Theta"}
    if word in taken | UNKNOWN_FUNCTIONS or not re.fullmatch(r"[A-Za-z]\w{0,23}", word, re.ASCII):
        raise InputError(f"{quoted(word)} cannot be a name")


def about_the_unknown(word: str, setting: Setting) -> str:
    if word.lower().startswith(("sup", "lim", "arg")):
        return "write a supremum as sup_x (…), a limit as lim_{n -> inf} (…), a best value as x = …"
    if word == "_":
        return "a subscript is a letter, a word or a number, and a sum runs over i = 1 to n"
    if not re.fullmatch(_NAME, word):
        return f"the sign {quoted(word)} has no meaning here; words and remarks go after a #"
    if word.removesuffix("bb") in (*MOMENTS, "P") and not setting.laws:
        return f"nothing is random here, so there is no {word.removesuffix('bb')}"
    listed = " ".join(map(symbol, {**setting.symbols, **setting.definitions}))
    shown = symbol(spelled_alike(word))
    if shown == word and len(word) > 1 and "_" not in word:
        return f"there is no {quoted(word)} here, only {listed}. Words go after a #."
    return f"there is no {shown} here, only {listed}. Define it with: let {shown} = …"
