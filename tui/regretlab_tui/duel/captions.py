"""The sentence under a chart of a rule, a prior or an attack."""

from regretlab.duel.adversary import RULES, TRIES
from regretlab.duel.session import Phase, TargetView
from regretlab.estimation.bayes import average_risk_of
from regretlab.estimation.bias_variance import split_at
from regretlab.estimation.curves import BayesReply, RiskCurve
from regretlab.estimation.rules import Affine
from regretlab.notation.printing import figure
from regretlab.priors import Prior
from regretlab_tui.charts.plot import Guide, Plot
from regretlab_tui.duel import plots, words
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.phrases import figure_below, share

MOVE_FIRST = (
    "So far the computer had to show its rule first. Now you move first: name any μ, and it "
    "will choose its rule afterwards."
)


def captioned(
    curve: RiskCurve, risks: Plot, prior: Prior | None, mean: float | None, reveal: bool
) -> tuple[Plot, Row]:
    """Mark and tell the average under a prior, or else the risk at one μ, or else the worst."""
    if prior:
        average = average_risk_of(curve.rule, curve.problem, prior)
        caption = _sentence("Your average risk is", figure(average), "under this prior")
        return plots.averaged(risks, prior, average), caption
    if mean is not None:
        guide = Guide(Ink.TRUTH, x=mean, label=f"μ = {figure(mean)}")
        return plots.with_layers(risks, guide), at_mean(curve, mean)
    if not reveal:
        return risks, _in_view(curve)
    return risks, _sentence("Maximum risk", words.maximum(curve.worst), words.where(curve.worst))


def _sentence(opening: str, value: str, rest: str, ink: Ink = Ink.YOU) -> Row:
    return [(f"{opening} ", Ink.MUTED), (value, ink.bold), (f" {rest}.", Ink.MUTED)]


def at_mean(curve: RiskCurve, mean: float) -> Row:
    bias, variance, risk = split_at(curve.rule, curve.problem, mean)
    parts = f"= bias² {figure(bias**2)} + variance {figure(variance)}"
    baseline = split_at(Affine.of(1), curve.problem, mean)[2]
    return _sentence("Your risk there is", figure(risk), f"{parts}; x̄ has {figure(baseline)}")


def _in_view(curve: RiskCurve) -> Row:
    mean, peak = curve.peak_in_view
    if shapes := curve.by_shape:
        where = "for every shape" if len(set(shapes.values())) == 1 else "for the worst shape here"
    else:
        where = "all across" if curve.all_but_flat else f"near μ = {figure(mean, 2)}"
    baseline = figure(float(curve.baseline.max()))
    return _sentence("Your highest risk in view is", figure(peak), f"{where}; x̄ has {baseline}")


def reply(result: BayesReply) -> Row:
    if result.gauge.floor is None:
        domain = words.domain(result.reply.problem)
        why = f"No floor: this prior has mass outside {domain}, where the adversary may not go."
        return [(why, Ink.LOSS)]
    opening = "The best reply, the posterior mean, averages"
    return _sentence(opening, figure_below(result.bayes_risk), "under your prior", Ink.GAIN)


def attacked_rule(target: TargetView) -> tuple[str, str]:
    """A heading for the rule under attack, and its name."""
    if target.phase is Phase.MOVING_FIRST:
        return "Its rule", "not chosen yet"
    if target.phase is Phase.OUTGUESSED:
        return "Its rule", f"Ignore the data, and say {figure(target.tried[0][0])}"
    return f"Rule {target.number} of {RULES}", target.name


def attack(target: TargetView) -> Row:
    if target.phase is Phase.OUTGUESSED:
        return [("Its risk at your μ is 0. Move μ, and it follows.", Ink.MUTED)]
    if target.phase is Phase.MOVING_FIRST:
        return [("Where can you hurt it most?", Ink.MUTED)]
    if target.curve is None:
        tried = "".join(f"  μ = {figure(mu)} gave {figure(risk, 3)}." for mu, risk in target.tried)
        return [(f"Try {len(target.tried) + 1} of {TRIES}.", Ink.YOU.bold), (tried, Ink.MUTED)]
    worst = target.curve.worst
    peak = f"{figure(worst.value)}, which lies at μ = {figure(worst.worst_mean or 0, 3)}"
    return [
        (f"You found {share(target.share)}", Ink.YOU.bold),
        (f" of the maximum, {peak}. {target.weakness}", Ink.MUTED),
    ]
