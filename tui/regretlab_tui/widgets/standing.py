"""Two lines: how you are doing, and what ETC is doing."""

from regretlab.bandit import Debrief, Estimate, View
from regretlab_tui.palette import Ink
from regretlab_tui.phrases import amount, fixed, percent, signed
from regretlab_tui.widgets.painted import Row, Written, length, spread

_LONGEST_BAR = 60
_EARNINGS_WIDTH = 22
_RIVAL = ("▲ ETC", Ink.RIVAL.bold)


class Standing(Written):
    _shown: tuple[View, Estimate | None, Debrief | None] | None = None

    def show(self, view: View, estimate: Estimate | None, truth: Debrief | None) -> None:
        self._shown = view, estimate, truth
        self.repaint()

    def write(self, width: int, height: int) -> list[Row]:
        if self._shown is None:
            return []
        view, estimate, truth = self._shown
        you = [("● You", Ink.YOU.bold), (f" earned {fixed(view.total_reward)}", Ink.TEXT)]
        if truth:
            return [spread(you, _lead(truth), width), _rival_revealed(view, truth, width)]
        odds = _odds(estimate, width - _EARNINGS_WIDTH) if estimate and view.played else []
        return [spread(you, odds, width), _rival_phases(view)]


def _odds(estimate: Estimate, room: int) -> Row:
    label = ("Chances ", Ink.MUTED)
    words = [
        (f"{percent(estimate.ahead):>5} ahead", Ink.YOU.bold),
        (f"{percent(estimate.level):>5} level", Ink.MUTED),
        (f"{percent(estimate.behind):>5} behind", Ink.RIVAL.bold),
    ]
    span = min(max(room - length([label, *words]), 0), _LONGEST_BAR)
    ahead = round(estimate.ahead * span)
    level = round((estimate.ahead + estimate.level) * span) - ahead
    behind = span - ahead - level
    return [
        label,
        ("█" * ahead, Ink.YOU),
        ("─" * level, Ink.MUTED),
        ("▒" * behind, Ink.RIVAL),
        *words,
    ]


def _lead(truth: Debrief) -> Row:
    margin = truth.margin
    place = f"{amount(margin)} {'ahead' if margin > 0 else 'behind'}" if margin else "level"
    return [(f"◆ You are {place}", Ink.TRUTH)]


def _exploring(view: View) -> str:
    pull = view.played % view.explore + 1
    return f"exploring arm {view.rival_exploring}, pull {pull} of {view.explore}"


def _rival_phases(view: View) -> Row:
    if exploring := view.rival_exploring:
        now, later = f"is {_exploring(view)}", ["then arm 2", "then it commits"][exploring - 1 :]
    else:
        now, later = "has committed, face down", ["it learns nothing more"]
    return [_RIVAL, (f" {now}", Ink.TEXT), *((f" · {step}", Ink.MUTED) for step in later)]


def _rival_revealed(view: View, truth: Debrief, width: int) -> Row:
    rival = truth.rival
    if view.rival_exploring:
        phase = _exploring(view)
    elif view.played > 2 * view.explore:
        phase = f"committed to arm {rival.arms[-1]}"
    else:
        phase = "commits this round"
    last = f"last {signed(rival.rewards[-1])} on arm {rival.arms[-1]}" if rival.arms else ""
    left = [_RIVAL, (f" earned {fixed(rival.total_reward)} · {phase} ", Ink.TEXT)]
    return spread(left, [(last, Ink.MUTED)], width)
