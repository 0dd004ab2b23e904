"""The homework's own names, and what each stands for wherever its ingredients are."""

from collections.abc import Collection, Mapping

from regretlab.checker.laws import Laws
from regretlab.notation.tree import INFINITY, ONE, TWO, ZERO, Tree, name, number
from regretlab.notation.vocabulary import MOMENTS

RISK, WORST_RISK, WORST_RISK_ON_THE_UNIT = RISKS = "R", "Rcal", "Rcalprime"
ESTIMATES = "muhat", "phat", "thetahat"
"""Each is the rule under discussion."""
OTHER_DRAWS = "X_j", "X1", "X2", "X_n"
# Nobody can type these two, so they cannot clash with a person's own names.
LATER_NOISE, SCATTER = "the later rounds’ noise", "Σ(Xᵢ − x̄)²"

_ALIASES = {"Pr": "P", "Prob": "P", "Pbb": "P", "Ebb": "E", "Vbb": "Var", "Varbb": "Var"}
_ALIASES |= {"variance": "Var", "risk": "MSE", "1bb": "Ind", "Ibb": "Ind", "Xi": "X_i"}
_ALIASES |= {"xbar_n": "xbar", "xbar_N": "xbar", "sum_i": "sum", "Rmax": WORST_RISK}
_ALIASES |= {"muSMhat": "muhat_SM", "mu_SMhat": "muhat_SM", "mu_alphahat": "muhat_alpha"}
_ALIASES |= {"muhat_a": "muhat_alpha", "N_opt": "Nstar", "N_best": "Nstar"}

_rule, _xbar, _sigma, _gap, _N, _T = map(name, ("rule", "xbar", "sigma", "Delta", "N", "T"))
_mu1, _xbar1, _xbar2 = map(name, ("mu1", "xbar1", "xbar2"))
_KEPT = _mu1 - _gap * Tree("Ind", Tree(">", _xbar2, _xbar1))
_REWARD = _N * _xbar1 + _N * _xbar2 + (_T - TWO * _N) * _KEPT + name(LATER_NOISE)
_QUANTITIES = {
    "muhat_SM": _xbar,
    "muhat_alpha": name("alpha") * _xbar,
    "muhat1": _xbar1,
    "muhat2": _xbar2,
    "R_T": _mu1 - _REWARD / _T,
}
_OF_THE_BOUND = {
    "C": Tree("sqrt", TWO) * Tree("^", name("e"), -ONE / TWO),
    "Nstar": Tree("^", _sigma * _T / Tree("sqrt", TWO * name("e")), TWO / number(3)),
}


def aim_of(laws: Laws) -> str:
    """The symbol that a rule estimates."""
    return "p" if "k" in laws else "mu"


def quantities(known: Collection[str]) -> dict[str, Tree]:
    """Those that can be written in the known names."""
    meanings = {word: value for word, value in _QUANTITIES.items() if value.names <= {*known}}
    return meanings | (_OF_THE_BOUND if "R_T" in meanings else {})


def risks(known: Collection[str], laws: Laws) -> dict[str, tuple[tuple[str, ...], Tree]]:
    """R(rule, μ), and its supremum over every μ and over [0, 1]."""
    aim = name(aim_of(laws))
    if not {"xbar", aim.label} <= {*known} or not laws:
        return {}
    loss = (_rule - aim) ** 2
    risk = Tree("E", Tree("|", loss, aim) if aim.label in laws else loss)
    unit = Tree("chain", ZERO, aim, ONE, label="<= <=")
    line = unit if aim.label == "p" else Tree("chain", -INFINITY, aim, INFINITY, label="< <")
    return {
        RISK: (("rule", aim.label), risk),
        WORST_RISK: (("rule",), Tree("sup", risk, line, label=aim.label)),
        WORST_RISK_ON_THE_UNIT: (("rule",), Tree("sup", risk, unit, label=aim.label)),
    }


def rule_in(subject: Tree | None, aim: str) -> Tree | None:
    """The rule whose risk, or maximum risk, this is."""
    if not subject or subject.op in RISKS:
        return subject and subject.args[0]
    if subject.op not in ("E", "MSE"):
        return rule_in(subject.args[0], aim) if subject.op == "sup" else None
    loss = subject.args[0].args[0] if subject.args[0].op == "|" else subject.args[0]
    if subject.op == "MSE":
        return loss
    is_square = loss.op == "^" and loss.args[1] == TWO and loss.args[0].op == "-"
    return loss.args[0].args[0] if is_square and loss.args[0].args[1] == name(aim) else None


def usual_meanings(laws: Laws) -> dict[str, str]:
    """What some names mean until a line defines them."""
    usual = dict.fromkeys(("phat", "muhat", "muhat_n"), "xbar")
    if (aim := aim_of(laws)) == "p" or aim in laws:
        usual |= {"theta": aim, "thetahat": "xbar"}
    return usual


def aliases(
    symbols: Collection[str], laws: Laws, also_written: Mapping[str, tuple[str, ...]]
) -> dict[str, str]:
    spellings = _ALIASES | usual_meanings(laws)
    for word, marks in also_written.items():
        spellings |= {word + mark: word for mark in marks}
        spellings |= {f"muhat_{word}{mark}": f"muhat_{word}" for mark in marks}
    operators = {op: op for op in (*MOMENTS, "P")} | {"Ebb": "E", "Pbb": "P", "Pr": "P"}
    operators |= {"Vbb": "Var"}
    for fixed in {"mu", "p"} & {*symbols} - laws.keys() if laws else ():
        for under in (fixed, "S", *(["theta"] if spellings.get("theta") == fixed else [])):
            spellings |= {f"{typed}_{under}": op for typed, op in operators.items()}
    return spellings | ({"E_pi": "E", "Ebb_pi": "E"} if aim_of(laws) in laws else {})
