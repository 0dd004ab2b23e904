"""Reading `name:1,2`, the way that policies, estimators and priors are named."""

from collections.abc import Mapping, Sequence

from regretlab.errors import InputError, quoted
from regretlab.limits import MEAN, RealRange


def listed(forms: Mapping[str, str]) -> str:
    return ", ".join(_spelling(name, form) for name, form in forms.items())


def _spelling(name: str, form: str) -> str:
    """A form in square brackets may be left out."""
    return f"{name}[:{form[1:]}" if form.startswith("[") else f"{name}:{form}" if form else name


def spelled(name: str, *values: float) -> str:
    return f"{name}:{','.join(f'{value:.12g}' for value in values)}"


def name_of(text: str) -> str:
    return text.partition(":")[0].strip().lower()


def split(kind: str, text: str, forms: Mapping[str, str]) -> tuple[str, str]:
    """The name and what follows its colon. `forms` gives what each name expects there."""
    if not isinstance(text, str):
        raise InputError(f"{kind} must be given by name, as one of {listed(forms)}")
    name, (_, colon, rest) = name_of(text), text.partition(":")
    if name not in forms:
        raise InputError(f"{quoted(text)} is not {kind}; choose from {listed(forms)}")
    form = forms[name]
    if form.startswith("[") and not colon:
        return name, rest
    counted = "," in form and "…" not in form and "[" not in form
    if bool(form) != bool(rest.strip()) or (counted and rest.count(",") != form.count(",")):
        raise InputError(f"write {_spelling(name, form)}, not {quoted(text)}")
    return name, rest


def points(text: str, form: str, example: str, second: RealRange) -> list[tuple[float, float]]:
    """Read `X@Y,X@Y,…`, in which each X is a mean."""
    pairs = []
    for part in text.split(","):
        x, at, y = part.partition("@")
        if not at:
            raise InputError(f"write each point as {form}, like {example}; not {quoted(part)}")
        pairs.append((MEAN.parse(x), second.parse(y)))
    return pairs


def numbers(text: str, ranges: Sequence[RealRange]) -> list[float]:
    parts = text.split(",", len(ranges) - 1)
    return [allowed.parse(part) for allowed, part in zip(ranges, parts, strict=True)]
