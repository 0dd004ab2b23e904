"""The flags that state an estimation problem."""

from typing import Annotated

from typer import Option

from regretlab import priors
from regretlab.estimation import Problem
from regretlab.estimation.problem import MODELS, SAMPLE_SIZE, SIGMA, parse_range
from regretlab.specs import listed
from regretlab_tui.commands import flags

SampleSize = Annotated[str, Option("--n", metavar="N", help=f"Draws, {SAMPLE_SIZE.span}.")]
Model = Annotated[str, Option(metavar="NAME", help=f"{', '.join(MODELS)}.")]
Sigma = Annotated[str | None, Option(metavar="SD", help="Each draw's noise σ.  [default: 1]")]
Domain = Annotated[
    str | None, Option(metavar="LO,HI", help="Where μ may lie.  [default: wherever it can]")
]
Prior = Annotated[str | None, Option(metavar="P", help=listed(priors.FORMS))]


def read_problem(n: str, model: str, sigma: str | None, domain: str | None) -> Problem:
    return Problem(
        n=flags.read("--n", n, SAMPLE_SIZE.parse),
        model=model.strip().lower(),
        sigma=flags.read_optional("--sigma", sigma, SIGMA.parse),
        domain=flags.read_optional("--domain", domain, parse_range),
    )
