"""Two lines: how you are doing, and what ETC is doing."""

from textual.content import Content
from textual.widget import Widget

from regretlab.bandit import Debrief, Estimate, View
from regretlab_tui.palette import Ink
from regretlab_tui.phrases import amount, fixed, percent, signed
from regretlab_tui.widgets.lines import spread

_LONGEST_BAR = 60


class Standing(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._view: View | None = None
        self._truth: Debrief | None = None
        self._estimate: Estimate | None = None

    def show(self, view: View, estimate: Estimate | None, truth: Debrief | None) -> None:
        self._view, self._estimate, self._truth = view, estimate, truth
        self.refresh()

    def render(self) -> Content:
        view, truth, width = self._view, self._truth, self.size.width
        if view is None:
            return Content()
        you = Content.assemble(("● You", Ink.YOU.bold), f" earned {fixed(view.total_reward)}")
        if truth:
            lines = spread(you, _lead(truth), width), _rival_revealed(view, truth, width)
        else:
            odds = _odds(self._estimate if view.played else None, width - 22)
            lines = spread(you, odds, width), _rival_phases(view)
        return Content("\n").join(lines)


def _odds(estimate: Estimate | None, room: int) -> Content:
    if estimate is None:
        return Content()
    words = Content.assemble(
        (f"{percent(estimate.ahead):>5} ahead", Ink.YOU.bold),
        (f"{percent(estimate.level):>5} level", Ink.MUTED),
        (f"{percent(estimate.behind):>5} behind", Ink.RIVAL.bold),
    )
    label = "Chances "
    length = min(max(room - len(words) - len(label), 0), _LONGEST_BAR)
    ahead = round(estimate.ahead * length)
    level = round((estimate.ahead + estimate.level) * length) - ahead
    return Content.assemble(
        (label, Ink.MUTED),
        ("█" * ahead, Ink.YOU),
        ("─" * level, Ink.MUTED),
        ("▒" * (length - ahead - level), Ink.RIVAL),
        words,
    )


def _lead(truth: Debrief) -> Content:
    if truth.margin == 0:
        return Content.styled("◆ You are level", Ink.TRUTH)
    side = "ahead" if truth.margin > 0 else "behind"
    return Content.styled(f"◆ You are {amount(truth.margin)} {side}", Ink.TRUTH)


def _exploring(view: View) -> str:
    pull = view.played % view.explore + 1
    return f"exploring arm {view.rival_exploring}, pull {pull} of {view.explore}"


def _rival_phases(view: View) -> Content:
    exploring = view.rival_exploring
    if exploring:
        now, later = f"is {_exploring(view)}", ["then arm 2", "then it commits"][exploring - 1 :]
    else:
        now, later = "has committed, face down", ["it learns nothing more"]
    return Content.assemble(
        ("▲ ETC", Ink.RIVAL.bold), f" {now}", ("".join(f" · {s}" for s in later), Ink.MUTED)
    )


def _rival_revealed(view: View, truth: Debrief, width: int) -> Content:
    rival = truth.rival
    if view.rival_exploring:
        phase = _exploring(view)
    else:
        phase = "committed" + (
            f" to arm {rival.arms[-1]}" if view.played > 2 * view.explore else ""
        )
    left = Content.assemble(
        ("▲ ETC", Ink.RIVAL.bold), f" earned {fixed(rival.total_reward)} · {phase}"
    )
    last = f"last {signed(rival.rewards[-1])} on arm {rival.arms[-1]}" if rival.arms else ""
    return spread(left, Content.styled(last, Ink.MUTED), width)
