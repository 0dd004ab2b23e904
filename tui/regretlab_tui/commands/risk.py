"""`regretlab risk`: an estimator's risk, at its worst, at one μ, and on average."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Annotated

from typer import Argument, Option

from regretlab import InputError, estimation
from regretlab.estimation import MaxRisk, Problem, estimators
from regretlab.estimation.curves import risk_curve, window_for
from regretlab.estimation.problem import NORMAL
from regretlab.limits import MEAN
from regretlab.notation.printing import figure
from regretlab.specs import listed
from regretlab_tui.charts.plot import Plot
from regretlab_tui.commands import flags, output, problem_flags
from regretlab_tui.commands.figure_file import Figure, FigureFile
from regretlab_tui.duel import plots, words
from regretlab_tui.ui.phrases import capitalised


def risk(
    estimator: Annotated[str, Argument(metavar="ESTIMATOR", help=listed(estimators.forms()))],
    n: problem_flags.SampleSize,
    model: problem_flags.Model = NORMAL,
    sigma: problem_flags.Sigma = None,
    domain: problem_flags.Domain = None,
    at: Annotated[str | None, Option(metavar="MU", help="Also the risk at this μ.")] = None,
    prior: problem_flags.Prior = None,
    figure_path: Figure = None,
    as_json: flags.AsJson = False,
) -> None:
    """Print an estimator's exact risk and its maximum."""
    problem = problem_flags.read_problem(n, model, sigma, domain)
    mean = flags.read_optional("--at", at, MEAN.parse)
    worst = estimation.max_risk(estimator, problem)
    fields = _worst_fields(worst)
    facts = [("Maximum risk", f"{words.maximum(worst, 6)}, {words.where(worst)}")]
    if mean is not None:
        parts = asdict(estimation.risk(estimator, problem, mean))
        fields |= {name: float(value) + 0.0 for name, value in parts.items()}
        for name, value in parts.items():
            facts.append((f"{capitalised(name)} at μ = {figure(mean, 6)}", figure(float(value), 6)))
    if prior is not None:
        average = fields["average_risk"] = estimation.average_risk(estimator, problem, prior)
        facts.append(("Average risk", f"{figure(average, 6)}, under {prior}"))
    if worst.worst_shape and facts[1:]:
        fields["shape"] = worst.worst_shape
        facts.append(("Distribution", f"these are all for the {worst.worst_shape} shape"))
    FigureFile(figure_path).write(lambda: _chart(estimator, problem, worst))
    if as_json:
        return output.print_json(fields)
    print(f"{estimator}   {words.terms(problem)}\n")
    output.print_facts(facts)
    with suppress(InputError):  # the figures stand even if the chart reaches a μ that is refused
        output.print_chart(_chart(estimator, problem, worst))
    return None


def _worst_fields(worst: MaxRisk) -> dict[str, object]:
    fields: dict[str, object] = {
        "max_risk": worst.value,
        "worst_mean": worst.worst_mean,
        "max_risk_exact": worst.exact,
        "max_risk_is_ceiling": worst.is_ceiling,
    }
    return fields if worst.exact else fields | {"searched": worst.searched}


def _chart(estimator: str, problem: Problem, worst: MaxRisk) -> Plot:
    window = window_for(problem, reach=2 * abs(worst.worst_mean or 1))
    curve = risk_curve(estimators.parse_estimator(estimator), problem, window)
    plot = plots.risk_plot(curve, label="this rule", whole=problem.bounded)
    return replace(plot, terms=f"{estimator}, {words.terms(problem, ', ')}")
