"""A debrief in words and figures."""

from regretlab.bandit import Debrief, Settings
from regretlab.bandit.debrief import Side
from regretlab.bandit.modes.match import DEFAULT_DEALS, DEFAULT_SETTINGS, Match
from regretlab.bandit.occasion import Occasion
from regretlab.bandit.policies import ExploreThenCommit
from regretlab.bandit.settings import etc_for
from regretlab.bandit.tour.tables import TABLES
from regretlab.notation.printing import fixed
from regretlab.store.seats import Seat, seat_of
from regretlab_tui.palette import Ink
from regretlab_tui.ui.phrases import exact, times

_HEADINGS = ("earned", "average regret R_T", "total pseudo-regret")
INKS = (Ink.MUTED, Ink.YOU, Ink.RIVAL, Ink.MUTED)
"""One for each row of the `table`."""
_OCCASIONS = {
    Occasion.WARM_UP: "first",
    Occasion.MATCH: "match",
    Occasion.DAILY: "daily",
    Occasion.TOUR: "tour",
    Occasion.LADDER: "ladder",
}
_CLOSE_GAP = 0.05


def terms(settings: Settings) -> str:
    against_etc = isinstance(settings.policy, ExploreThenCommit)
    explore = f"   N = {etc_for(settings).explore}" if against_etc else ""
    return f"{settings.horizon} rounds   σ = {settings.sigma:g}{explore}"


def kind(occasion: Occasion, practice: bool) -> str:
    return "practice" if practice else _OCCASIONS.get(occasion, "")


def badges(occasion: Occasion, practice: bool) -> list[tuple[str, Ink]]:
    name = kind(occasion, practice)
    return [(name, Ink.TRUTH if practice else Ink.GAIN)] if name else []


def true_means(debrief: Debrief) -> str:
    first, second = (
        f"arm {arm} = {mean:.3f}{' (better arm)' if arm == debrief.better_arm else ''}"
        for arm, mean in enumerate(debrief.means, 1)
    )
    return f"True means: {first}, {second}; gap Δ = {debrief.gap:.3f}"


def table(debrief: Debrief, you: str = "You") -> list[tuple[str, ...]]:
    average, total = debrief.etc_expected_average_regret, debrief.etc_expected_total_regret
    return [
        ("", *_HEADINGS),
        (you, *_cells(debrief.you)),
        (debrief.settings.policy.TITLE, *_cells(debrief.rival)),
        ("ETC expected on this gap", "", fixed(average, 3), fixed(total)),
    ]


def _cells(side: Side) -> tuple[str, str, str]:
    return fixed(side.total_reward), fixed(side.average_regret, 3), fixed(side.total_pseudo_regret)


def same_deal_command(debrief: Debrief) -> str:
    """Nothing for a daily deal, or for one that was branched from a table."""
    if debrief.deal.opening:
        seat = seat_of(debrief.event)
        return same_table_command(seat) if seat else ""
    return _command("play", debrief.seed, debrief.settings, Settings())


def same_table_command(seat: Seat) -> str:
    numbers = (number for number, table in enumerate(TABLES, 1) if table.id == seat.table)
    return "".join(f"regretlab tour --table {number} --seed {seat.seed}" for number in numbers)


def same_match_command(match: Match) -> str:
    deals = f" --deals {match.deals}" if match.deals != DEFAULT_DEALS else ""
    return _command("match", match.seed, match.settings, DEFAULT_SETTINGS) + deals


def _command(name: str, seed: int, settings: Settings, default: Settings) -> str:
    words = [f"regretlab {name} --seed {seed}"]
    if settings.horizon != default.horizon:
        words.append(f"--horizon {settings.horizon}")
    if settings.sigma != default.sigma:
        words.append(f"--sigma {exact(settings.sigma)}")
    if settings.rival != default.rival:
        words.append(f"--rival {settings.rival}")
    if settings.means:
        words.append(f"--means {','.join(map(exact, settings.means))}")
    return " ".join(words)


def story(debrief: Debrief) -> str:
    yours, its = debrief.you.worse_pulls, debrief.rival.worse_pulls
    rival = debrief.settings.policy.TITLE
    if debrief.you.arms.count(1) == debrief.rival.arms.count(1):
        return f"You pulled each arm just as often as {rival} did, so you drew the same rewards."
    if debrief.better_arm is None:
        return "The two means were equal, so no choice cost anything and luck alone decided it."
    if debrief.gap < _CLOSE_GAP:
        opening = "The arms were almost equal, and you"
    elif not isinstance(debrief.settings.policy, ExploreThenCommit):
        opening = "You"
    elif debrief.rival.arms[-1] == debrief.better_arm:
        opening = "ETC committed to the better arm; you"
    else:
        opening = "ETC's early draws misled it into the worse arm; you"
    chose_better, won = yours < its, debrief.margin > 0
    ending = {
        (True, True): "and it paid",
        (True, False): "yet the noise went against you",
        (False, True): "yet the noise went your way",
        (False, False): "which in hindsight cost you",
    }[chose_better, won]
    if chose_better == won and 2 * debrief.gap * abs(yours - its) < abs(debrief.margin):
        ending = "and the noise counted for still more"
    return f"{opening} pulled the worse arm {times(yours)} to {rival}'s {its}, {ending}."
