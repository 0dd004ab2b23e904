"""What the workshop says about its charts."""

from regretlab.bandit import Etc
from regretlab.bandit.theory.explore_game import ExploreGame, Pick
from regretlab.bandit.theory.lead import LEAD_HORIZON, Lead
from regretlab.bandit.theory.workshop import GAMES, EtcAtGap
from regretlab.notation.printing import figure, fixed
from regretlab_tui.ui.phrases import percent, share

BEST_NAMES = ("minimises the bound", "is minimax", "is best at this Δ")


def terms(etc: Etc | Lead) -> str:
    return f"T = {etc.horizon:,}   σ = {figure(etc.sigma)}"


def two_costs(setting: EtcAtGap) -> str:
    etc, gap = setting.etc, setting.gap
    return (
        f"Average regret {figure(etc.average_regret(gap), 3)} = "
        f"{figure(etc.exploring_cost(gap), 3)} for exploring + "
        f"{figure(etc.committing_cost(gap), 3)} for the wrong arm."
    )


def worst_case(setting: EtcAtGap) -> str:
    etc = setting.etc
    return (
        f"The worst gap for this N is {figure(etc.worst_gap, 2)}: average regret "
        f"{figure(etc.worst_average_regret, 3)}, bound {figure(etc.uniform_bound, 3)}."
    )


def at_gap(setting: EtcAtGap) -> str:
    etc, gap = setting.etc, setting.gap
    return (
        f"At this gap, regret {figure(etc.average_regret(gap), 3)} ≤ gap bound "
        f"{figure(etc.gap_bound(gap), 3)} ≤ uniform bound {figure(etc.uniform_bound, 3)}. "
        f"The worst gap is {figure(etc.worst_gap, 2)}, with regret "
        f"{figure(etc.worst_average_regret, 3)}."
    )


def rival(etc: Etc, best: Lead | None) -> str:
    if etc.horizon > LEAD_HORIZON.high:
        return f"The lead rule is worked out up to T = {LEAD_HORIZON.high:,}."
    if best is None:
        return "Working out the best lead rule…"
    bar, worst = figure(best.lead, 3), figure(best.worst_average_regret, 3)
    return f"The best lead rule commits once an arm leads by {bar}: at worst {worst}."


def simulated(setting: EtcAtGap) -> str:
    right, wrong = setting.realised_regrets()
    negative = percent(((right < 0).sum() + (wrong < 0).sum()) / GAMES)
    if not setting.gap:
        return f"With no gap neither arm is wrong, and regret is noise: {negative} below 0."
    return (
        f"{percent(len(wrong) / GAMES)} of these games committed to the wrong arm, "
        f"and {negative} had negative regret."
    )


def challenge(etc: Etc) -> str:
    return (
        f"Choose N for {etc.horizon:,} rounds at σ = {figure(etc.sigma)}. This one spends "
        f"{figure(200 * etc.explore / etc.horizon, 2)}% of them exploring. The adversary will "
        "see it, and pick the gap that hurts you most."
    )


def reply(pick: Pick) -> str:
    yours, best = pick.yours, pick.minimax
    why = "too narrow for your N to detect"
    if yours.worst_gap == 1:
        why = "so wide that your exploring was wasted"
    verdict = "No N does better."
    if yours != best:
        verdict = f"The minimax N, {best.explore:,}, risks {figure(best.worst_average_regret, 3)}."
    return (
        f"The adversary picks Δ = {figure(yours.worst_gap, 2)}, {why}: average regret "
        f"{figure(yours.worst_average_regret, 3)}. {verdict} You score {share(pick.score)}."
    )


def rate(game: ExploreGame, guess: float) -> str:
    return (
        f"You guessed {fixed(guess)}, and the fit is {fixed(game.slope)}. The minimax picks have "
        f"{fixed(game.minimax_slope)}. In the long run it is −1/3, so halving regret takes "
        f"8 times the rounds. You scored {share(game.score)}."
    )
