"""`regretlab simulate`: policies compared by Monte Carlo."""

import math
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from regretlab import InputError, priors
from regretlab.bandit import Outcome
from regretlab.bandit.arena.contest import ARMS, HORIZON, JOBS, RUNS, Contest, parse_means
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.arena.simulation import Results, last, stream_results
from regretlab.bandit.settings import SEED
from regretlab.bandit.theory.etc import ANY_SIGMA
from regretlab.specs import listed
from regretlab_tui.arena import plots, words
from regretlab_tui.arena.export import curves_csv
from regretlab_tui.arena.views import captioned
from regretlab_tui.commands import flags, output
from regretlab_tui.commands.figure_file import Figure, FigureFile, names_a_figure
from regretlab_tui.commands.out_file import ResultFile
from regretlab_tui.commands.own_policy import ABOUT_POLICIES, entrants_named
from regretlab_tui.commands.progress_bar import progress_bar
from regretlab_tui.palette import Ink, marked_rows


def simulate(
    policy: Annotated[list[str], Option(metavar="P", help=ABOUT_POLICIES)],
    horizon: Annotated[str, Option(metavar="T", help=f"Rounds, {HORIZON.span}.")],
    runs: Annotated[str, Option(metavar="R", help=f"Games, {RUNS.span}.")],
    more: Annotated[list[str] | None, Argument(metavar="[P]…", help="More policies.")] = None,
    means: Annotated[str | None, Option(metavar="A,B,…", help="Each arm's fixed mean.")] = None,
    prior: Annotated[
        str | None, Option(metavar="P", help=f"Or draw the means: {listed(priors.FORMS)}.")
    ] = None,
    arms: Annotated[
        str | None, Option(metavar="K", help=f"With --prior: {ARMS.span}.  [default: 2]")
    ] = None,
    sigma: Annotated[str, Option(metavar="SD", help="Noise σ.")] = "1",
    seed: Annotated[str | None, Option(metavar="S", help="[default: random]")] = None,
    jobs: Annotated[
        str | None, Option(metavar="J", help="Threads. They never change the result.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE.csv", help="Write the curves here.")] = None,
    figure_path: Figure = None,
    as_json: flags.AsJson = False,
) -> None:
    """Simulate bandit policies on the same noise, and print their total regret."""
    if (means is None) == (prior is None):
        raise InputError("give either --means or --prior, and not both")
    fixed = flags.read_optional("--means", means, parse_means)
    drawn = flags.read_optional("--prior", prior, priors.parse_prior)
    count = flags.read_optional("--arms", arms, ARMS.parse)
    if fixed and count and count != len(fixed):
        raise InputError(f"--arms is {count}, but --means has {len(fixed)} means")
    contest = Contest(
        entrants=entrants_named([*policy, *(more or [])]),
        horizon=flags.read("--horizon", horizon, HORIZON.parse),
        runs=flags.read("--runs", runs, RUNS.parse),
        sigma=flags.read("--sigma", sigma, ANY_SIGMA.parse),
        means=fixed,
        prior=drawn,
        arms=count or 2,
    ).seeded(flags.read_optional("--seed", seed, SEED.parse))
    threads = flags.read_optional("--jobs", jobs, JOBS.parse)
    target = out and ResultFile("--out", out)
    figure, progress = FigureFile(figure_path, out), Progress()
    # Whatever a policy of the user's prints must stay out of the JSON.
    with progress_bar("Simulating", lambda: progress.share), redirect_stdout(sys.stderr):
        results = last(stream_results(contest, progress, jobs=threads))
    if as_json:
        output.print_json({"policies": list(map(_fields, results.outcomes)), "seed": contest.seed})
    else:
        _print_report(results)
    if target:
        target.write(curves_csv(results))
    figure.write(lambda: captioned(plots.regret_curves(results.outcomes), results))
    if out and names_a_figure(out):
        print("regretlab: --out wrote CSV; for a picture, use --figure", file=sys.stderr)


def _fields(outcome: Outcome) -> dict[str, object]:
    def known(error: float) -> float | None:
        return None if math.isnan(error) else error

    return {
        "policy": outcome.policy,
        "total_regret": outcome.total_regret,
        "standard_error": known(outcome.standard_error),
        "excess": outcome.excess,
        "excess_error": known(outcome.excess_error),
        "best_arm_share": float(outcome.best_arm_share[-1]),
    }


def _print_report(results: Results) -> None:
    contest, outcomes = results.contest, results.outcomes
    print(f"{words.terms(contest)}   seed {contest.seed}\n")
    inks = [Ink.MUTED, *plots.inks_for(contest.names)]
    output.print_table(marked_rows(words.standings(outcomes), inks))
    output.print_chart(plots.regret_curves(outcomes))
    output.print_wrapped(words.verdict(outcomes, results.runs))
