"""`regretlab etc`: explore-then-commit's exact regret, its bounds and its best N."""

from dataclasses import asdict
from typing import Annotated

from typer import Option

from regretlab.bandit import Etc, best_explore
from regretlab.bandit.theory.etc import ANY_HORIZON, ANY_SIGMA, GAP, explore_range
from regretlab.notation.printing import figure
from regretlab_tui.commands import flags, output
from regretlab_tui.commands.figure_file import Figure, FigureFile
from regretlab_tui.workshop import words
from regretlab_tui.workshop.plots import by_gap


def etc(
    horizon: Annotated[str, Option(metavar="T", help=f"Rounds, {ANY_HORIZON.span}.")],
    sigma: Annotated[str, Option(metavar="SD", help="Noise σ.")] = "1",
    explore: Annotated[
        str | None, Option(metavar="N", help="Pulls of each arm before it commits.  [default: N*]")
    ] = None,
    gap: Annotated[
        str | None, Option(metavar="D", help="Also the regret at this gap Δ, 0 to 1.")
    ] = None,
    figure_path: Figure = None,
    as_json: flags.AsJson = False,
) -> None:
    """Print explore-then-commit's exact regret per round."""
    rounds = flags.read("--horizon", horizon, ANY_HORIZON.parse)
    noise = flags.read("--sigma", sigma, ANY_SIGMA.parse)
    chosen = flags.read_optional("--explore", explore, explore_range(rounds).parse)
    known = flags.read_optional("--gap", gap, GAP.parse)
    best = best_explore(horizon=rounds, sigma=noise, gap=known)
    rule = Etc(explore=chosen or best.bound, horizon=rounds, sigma=noise)
    figures = [
        ("worst_gap", "Worst gap", rule.worst_gap),
        ("worst_average_regret", "Average regret there", rule.worst_average_regret),
        ("uniform_bound", "Uniform bound", rule.uniform_bound),
    ]
    if known is not None:
        at = f"at Δ = {figure(known, 6)}"
        figures.append(("average_regret", f"Average regret {at}", rule.average_regret(known)))
        figures.append(("gap_bound", f"Gap bound {at}", rule.gap_bound(known)))
    bests = {name: n for name, n in asdict(best).items() if n is not None}
    FigureFile(figure_path).write(lambda: by_gap(rule, known))
    if as_json:
        fields = {key: value for key, _, value in figures}
        return output.print_json({"explore": rule.explore, **fields, "best_explore": bests})
    print(f"ETC with N = {rule.explore:,}   {words.terms(rule)}\n")
    facts = [(label, figure(value, 6)) for _, label, value in figures]
    named = zip(bests.values(), words.BEST_NAMES, strict=False)
    output.print_facts([*facts, ("Best N", "; ".join(f"{n:,} {name}" for n, name in named))])
    return output.print_chart(by_gap(rule, known))
