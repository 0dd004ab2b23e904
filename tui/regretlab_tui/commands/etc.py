"""`regretlab etc`: the exact regret of explore-then-commit, or of the lead rule."""

from dataclasses import asdict
from typing import Annotated

from typer import Option

from regretlab.bandit import Etc, best_explore
from regretlab.bandit.theory.etc import (
    ANY_HORIZON,
    ANY_SIGMA,
    GAP,
    bound_optimal_explore,
    explore_range,
)
from regretlab.bandit.theory.lead import LEAD, LEAD_HORIZON, Lead, best_lead, wall_range
from regretlab.notation.printing import figure
from regretlab_tui.commands import flags, output
from regretlab_tui.commands.figure_file import Figure, FigureFile
from regretlab_tui.workshop import words
from regretlab_tui.workshop.plots import by_gap, lead_by_gap

_Figures = list[tuple[str, str, float]]
"""Each with its JSON key and its label."""


def etc(
    horizon: Annotated[str, Option(metavar="T", help=f"Rounds, {ANY_HORIZON.span}.")],
    sigma: Annotated[str, Option(metavar="SD", help="Noise σ.")] = "1",
    explore: Annotated[
        str | None, Option(metavar="N", help="Pulls of each arm before it commits.  [default: N*]")
    ] = None,
    gap: Annotated[
        str | None, Option(metavar="D", help="Also the regret at this gap Δ, 0 to 1.")
    ] = None,
    lead: Annotated[
        str | None,
        Option(
            metavar="L",
            help="The lead rule instead: test in pairs, and commit once an arm leads by L, or at "
            f"pair N (T//2 unless given). Up to {LEAD_HORIZON.high:,} rounds.",
        ),
    ] = None,
    figure_path: Figure = None,
    as_json: flags.AsJson = False,
) -> None:
    """Print explore-then-commit's exact regret per round."""
    limit = ANY_HORIZON if lead is None else LEAD_HORIZON
    rounds = flags.read("--horizon", horizon, limit.parse)
    noise = flags.read("--sigma", sigma, ANY_SIGMA.parse)
    allowed = explore_range(rounds) if lead is None else wall_range(rounds)
    chosen = flags.read_optional("--explore", explore, allowed.parse)
    known = flags.read_optional("--gap", gap, GAP.parse)
    if lead is None:
        explores = chosen or bound_optimal_explore(rounds, noise)
        rule = Etc(explore=explores, horizon=rounds, sigma=noise)
        return _report_etc(rule, known, FigureFile(figure_path), as_json)
    bar = flags.read("--lead", lead, LEAD.parse)
    leading = Lead(lead=bar, explore=chosen or rounds // 2, horizon=rounds, sigma=noise)
    return _report_lead(leading, known, FigureFile(figure_path), as_json)


def _regrets(rule: Etc | Lead, gap: float | None) -> _Figures:
    figures = [
        ("worst_gap", "Worst gap", rule.worst_gap),
        ("worst_average_regret", "Average regret there", rule.worst_average_regret),
    ]
    if gap is not None:
        label = f"Average regret at Δ = {figure(gap, 6)}"
        figures.append(("average_regret", label, rule.average_regret(gap)))
    return figures


def _report_lead(rule: Lead, gap: float | None, file: FigureFile, as_json: bool) -> None:
    figures = _regrets(rule, gap)
    best = best_lead(horizon=rule.horizon, sigma=rule.sigma, explore=rule.explore)
    file.write(lambda: lead_by_gap(rule, gap))
    if as_json:
        fields = {key: value for key, _, value in figures}
        terms = {"lead": rule.lead, "explore": rule.explore}
        return output.print_json({**terms, **fields, "best_lead": best.lead})
    name = f"The lead rule with L = {figure(rule.lead, 6)}, N = {rule.explore:,}"
    print(f"{name}   {words.terms(rule)}\n")
    facts = [(label, figure(value, 6)) for _, label, value in figures]
    least = f"{figure(best.lead, 3)}, whose worst is {figure(best.worst_average_regret)}"
    output.print_facts([*facts, ("Best L at this N", least)])
    return output.print_chart(lead_by_gap(rule, gap))


def _report_etc(rule: Etc, known: float | None, file: FigureFile, as_json: bool) -> None:
    best = best_explore(horizon=rule.horizon, sigma=rule.sigma, gap=known)
    figures = [*_regrets(rule, known), ("uniform_bound", "Uniform bound", rule.uniform_bound)]
    if known is not None:
        figures.append(("gap_bound", f"Gap bound at Δ = {figure(known, 6)}", rule.gap_bound(known)))
    bests = {name: n for name, n in asdict(best).items() if n is not None}
    file.write(lambda: by_gap(rule, known))
    if as_json:
        fields = {key: value for key, _, value in figures}
        return output.print_json({"explore": rule.explore, **fields, "best_explore": bests})
    print(f"ETC with N = {rule.explore:,}   {words.terms(rule)}\n")
    facts = [(label, figure(value, 6)) for _, label, value in figures]
    named = zip(bests.values(), words.BEST_NAMES, strict=False)
    output.print_facts([*facts, ("Best N", "; ".join(f"{n:,} {name}" for n, name in named))])
    return output.print_chart(by_gap(rule, known))
