"""Arithmetic as people type it, evaluated without running any code."""

import ast
import math
import re
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np
from simpleeval import SimpleEval

from regretlab.errors import InputError, quoted

MAX_LENGTH = 200

_CONSTANTS = {"pi": math.pi, "e": math.e}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sqrt": np.sqrt,
    "exp": np.exp,
    "ln": np.log,
    "log": np.log,
    "abs": np.abs,
}
_OPERATORS = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}

_SYMBOLS = str.maketrans(
    dict.fromkeys("−–—‐", "-")
    | dict.fromkeys("×·⋅∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | {"^": "**", "π": " pi "}
)
_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|[a-z]+|\*\*|\S")
_NUMERAL = re.compile(r"\.?[0-9]")


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise InputError(f"{quoted(text)} is longer than the limit of {MAX_LENGTH} characters")


def evaluate(text: str) -> float:
    """The finite value of an expression such as `1/2²` or `2√2`. Other text is a SyntaxError."""
    try:
        tree = ast.parse(_as_python(text), mode="eval").body
        _check_grammar(tree)
        with np.errstate(all="raise", under="ignore"):
            return float(SimpleEval(_OPERATORS, _FUNCTIONS, _CONSTANTS).eval(text, tree))
    except FloatingPointError as error:
        cause = "is too large" if "overflow" in str(error) else "has no finite, real value"
        raise InputError(f"it {cause}") from None


def _tokens(text: str) -> list[str]:
    # Before NFKC, which would turn 2² into 22 and 1½ into 11/2.
    text = re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    text = re.sub(r"(\d*) ?([¼-¾⅐-⅞])", r"(0\1+\2)", text)
    return _TOKEN.findall(unicodedata.normalize("NFKC", text).translate(_SYMBOLS).lower())


def _as_python(text: str) -> str:
    """Spell out roots, per cents and products by juxtaposition, and make every literal a float."""
    words: list[str] = []
    dividing = [False]  # per open bracket: is the latest factor a divisor?
    previous = ""
    for token in _tokens(text):
        if _ends_factor(previous) and _starts_factor(token):
            if dividing[-1]:
                raise InputError("it is unclear how much is under the /; add brackets")
            words.append("*")
        if token == "(":
            dividing.append(False)
        elif token == ")" and len(dividing) > 1:
            dividing.pop()
        elif token in ("/", "*") or (token in ("+", "-") and _ends_factor(previous)):
            dividing[-1] = token == "/"
        if token == "%" and _NUMERAL.match(previous):
            words[-1] = f"({words[-1]}/100.0)"
        elif previous == "√" and token != "(":
            words += ["(", _word(token), ")"]
        else:
            words.append(_word(token))
        previous = token
    return " ".join(words)


def _ends_factor(token: str) -> bool:
    return bool(_NUMERAL.match(token)) or token == ")" or token in _CONSTANTS


def _starts_factor(token: str) -> bool:
    # Never a numeral, so that "1 1/2" is refused; never e, so that a cut-off "2e" or "2e -3" is.
    return token in ("(", "√") or (token.isalpha() and token != "e")


def _word(token: str) -> str:
    if _NUMERAL.match(token):
        if math.isinf(float(token)):
            raise InputError("it is too large")
        return repr(float(token))
    if token in _CONSTANTS or token in _FUNCTIONS or token in {"**", *"+-*/()"}:
        return token
    if token == "√":
        return "sqrt"
    raise SyntaxError


def _check_grammar(node: ast.expr) -> None:
    match node:
        case ast.Constant():
            pass
        case ast.Name(name) if name in _CONSTANTS:
            pass
        case ast.UnaryOp(operand=inner):
            _check_grammar(inner)
        case ast.Call(ast.Name(name), [inner], []) if name in _FUNCTIONS:
            _check_grammar(inner)
        case ast.BinOp(left, _, right):
            _check_grammar(left)
            _check_grammar(right)
        case _:
            raise SyntaxError
