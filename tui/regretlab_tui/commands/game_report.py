"""A debrief on standard output, for a person or for a script."""

from regretlab.bandit import Debrief
from regretlab.bandit.debrief import Side
from regretlab_tui import scoresheet
from regretlab_tui.commands import output
from regretlab_tui.plots.bandit import true_regret
from regretlab_tui.story import story


def print_debrief(debrief: Debrief, *, as_json: bool) -> None:
    if as_json:
        return output.print_json(_fields(debrief))
    headline, detail, _ = scoresheet.verdict(debrief)
    print(scoresheet.terms(debrief.settings) + ("   practice" if debrief.practice else ""))
    print(scoresheet.true_means(debrief))
    print(f"\n{headline}. {detail}")
    output.print_wrapped(story(debrief) + "\n")
    rows = [(label, *cells) for _, label, cells in scoresheet.rows(debrief)]
    output.print_table([("", *scoresheet.HEADINGS), *rows])
    output.print_chart(true_regret(debrief, average=False))
    return print(f"Same deal: {scoresheet.same_deal_command(debrief)}")


def _fields(debrief: Debrief) -> dict[str, object]:
    return {
        "horizon": debrief.settings.horizon,
        "sigma": debrief.settings.sigma,
        "means": debrief.means,
        "seed": debrief.seed,
        "practice": debrief.practice,
        "you": _side(debrief.you),
        "rival": {"policy": debrief.settings.rival} | _side(debrief.rival),
    }


def _side(side: Side) -> dict[str, object]:
    return {
        "arms": side.arms,
        "rewards": side.rewards,
        "total_reward": side.total_reward,
        "average_regret": side.average_regret,
        "total_pseudo_regret": side.total_pseudo_regret,
    }
