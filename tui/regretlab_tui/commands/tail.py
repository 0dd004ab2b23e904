"""`regretlab tail`: how often x̄ misses by more than ε, and how many draws prevent it."""

from typing import Annotated

from typer import Option

from regretlab import InputError
from regretlab.estimation import sample_size, sample_size_bound, tail_bound, tail_probability
from regretlab.estimation.problem import SAMPLE_SIZE, SIGMA
from regretlab.estimation.tails import DELTA, EPSILON
from regretlab.notation.printing import figure
from regretlab_tui.commands import flags, output
from regretlab_tui.commands.figure_file import Figure, FigureFile
from regretlab_tui.duel.plots import tail_by_sample_size


def tail(
    epsilon: Annotated[str, Option(metavar="E", help="The size of a miss, ε.")],
    sigma: Annotated[str, Option(metavar="SD", help="Each draw's noise σ.")] = "1",
    n: Annotated[
        str | None, Option("--n", metavar="N", help="Find the chance of a miss with N draws.")
    ] = None,
    delta: Annotated[
        str | None, Option(metavar="D", help="Find the draws that hold that chance to δ.")
    ] = None,
    figure_path: Figure = None,
    as_json: flags.AsJson = False,
) -> None:
    """Print the chance that x̄ misses μ by more than ε."""
    size = flags.read("--epsilon", epsilon, EPSILON.parse)
    noise = flags.read("--sigma", sigma, SIGMA.parse)
    draws = flags.read_optional("--n", n, SAMPLE_SIZE.parse)
    chance = flags.read_optional("--delta", delta, DELTA.parse)
    if draws is None and chance is None:
        raise InputError("give --n for the chance of a miss, --delta for a sample size, or both")
    fields: dict[str, float] = {}
    rows = [("", "exact", "by the bound")]
    if draws is not None:
        exact = fields["exact"] = tail_probability(epsilon=size, n=draws, sigma=noise)
        bound = fields["bound"] = tail_bound(epsilon=size, n=draws, sigma=noise)
        rows.append((f"Chance of a miss at n = {draws:,}", figure(exact, 6), figure(bound, 6)))
    if chance is not None:
        least = fields["n_exact"] = sample_size(epsilon=size, delta=chance, sigma=noise)
        asked = fields["n_bound"] = sample_size_bound(epsilon=size, delta=chance, sigma=noise)
        rows.append((f"Draws for a chance of {figure(chance, 6)}", f"{least:,}", f"{asked:,}"))
    chart = tail_by_sample_size(size, noise, max(draws or 0, fields.get("n_bound", 0)), chance)
    FigureFile(figure_path).write(lambda: chart)
    if as_json:
        return output.print_json(fields)
    print(f"A miss is |x̄ − μ| > {figure(size, 6)}   σ = {figure(noise, 6)}\n")
    output.print_table(rows)
    return output.print_chart(chart)
