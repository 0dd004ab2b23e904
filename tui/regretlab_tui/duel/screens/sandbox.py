"""Every rule, prior and model, with nothing at stake."""

from itertools import chain

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.duel import sandbox
from regretlab.duel.strike import Showdown, show_down
from regretlab.estimation.bounds import Gauge, half_width
from regretlab.estimation.curves import RiskCurve
from regretlab.estimation.estimators import Estimator
from regretlab_tui.duel import words
from regretlab_tui.duel.screens.showdown import ShowdownScreen
from regretlab_tui.duel.screens.solver import SolverScreen
from regretlab_tui.duel.widgets.explorer import (
    GaugeBar,
    PriorExplorer,
    ProblemExplorer,
    RuleExplorer,
)
from regretlab_tui.palette import MARKERS, SERIES, Row
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Showing, spread
from regretlab_tui.ui.tab_row import TabRow, digit_keys
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_Kept = list[tuple[str, RiskCurve | None]]


class KeptRules(Showing[_Kept]):
    """The rules kept for comparison, each with its maximum risk."""

    def rows(self, kept: _Kept, width: int, height: int) -> list[Row]:
        cells: list[Row] = []
        for (label, curve), ink in zip(kept, SERIES, strict=False):
            worst = f"max {words.maximum(curve.worst)}" if curve else "does not suit"
            room = width // 2 - len(worst) - 6
            name = label if len(label) <= room else f"{label[: room - 1]}…"
            cells.append(spread([(f"{MARKERS[ink]} {name}  {worst}", ink)], [], width // 2))
        return [[*chain(*cells[row : row + 2])] for row in range(0, len(cells), 2)]


class SandboxScreen(Page):
    TOPIC = "duel/sandbox"
    BINDINGS = [
        Binding("enter", "lock_in", "Lock in"),
        Binding("k", "keep", "Keep"),
        Binding("d", "drop", show=False),
        Binding("w", "watch", "Solver"),
        *digit_keys(3),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._problem = sandbox.PROBLEMS[0].start.made
        self._problems = ProblemExplorer(self._problem, sandbox.PROBLEMS)
        self._rules = RuleExplorer(self._problem, sandbox.RULES, reveal=True)
        self._priors = PriorExplorer(self._problem, sandbox.PRIORS)
        self._explorers = (self._rules, self._priors, self._problems)
        self._tabs = TabRow(["Rule", "Prior", "Problem"], self.action_open)
        self._title_bar, self._gauge = TitleBar(), GaugeBar("Your floor")
        self._kept_rules = KeptRules()
        self._kept: dict[Estimator, str] = {}
        """Each kept rule's label."""
        self._keeper = Latest(self, sandbox.kept_curves, self._show_kept)
        self._judge = Latest(self, show_down, self._show_down)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._tabs, *self._explorers, self._kept_rules, self._gauge)

    def on_mount(self) -> None:
        self.action_open(0)

    def action_open(self, index: int) -> None:
        self._tabs.choose(index)
        for explorer in self._explorers:
            explorer.display = explorer is self._explorers[index]
        self._kept_rules.display = self._rules.display
        self._gauge.display = not self._problems.display
        self._explorers[index].controls.panel.focus()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("lock_in", "keep", "drop"):
            return self._rules.display
        return action != "watch" or not self._rules.display

    def on_explorer_changed(self) -> None:
        if (chosen := self._problems.result) and chosen.problem != self._problem:
            self._problem = chosen.problem
            self._rules.kept = []
            self._rules.set_problem(self._problem)
            self._priors.set_problem(self._problem)
            self._keeper.ask(tuple(self._kept), self._problem)
        self._title_bar.show("Sandbox", words.terms(self._problem))
        rule, prior = self._rules.result, self._priors.result
        floor = prior.gauge.floor if prior and prior.reply.problem == self._problem else None
        ceiling = rule.worst if rule and rule.problem == self._problem else None
        self._gauge.show(Gauge(self._problem, floor, ceiling))

    def action_lock_in(self) -> None:
        if not self._rules.refused:
            self._judge.ask(self._rules.controls.selection.made, self._problem)

    def _show_down(self, showdown: Showdown) -> None:
        if self.is_active:
            self.app.push_screen(ShowdownScreen(showdown))

    def action_keep(self) -> None:
        if self._rules.result and (rule := self._rules.controls.selection.made) not in self._kept:
            self._keep([*self._kept.items(), (rule, self._rules.controls.label)][-len(SERIES) :])

    def action_drop(self) -> None:
        self._keep([*self._kept.items()][:-1])

    def _keep(self, labelled: list[tuple[Estimator, str]]) -> None:
        self._kept = dict(labelled)
        self._keeper.ask(tuple(self._kept), self._problem)

    def _show_kept(self, curves: sandbox.Kept) -> None:
        self._kept_rules.show([(self._kept[rule], curve) for rule, curve in curves.items()])
        self._kept_rules.refresh(layout=True)
        self._rules.kept = list(curves.values())
        self._rules.redraw()

    def action_watch(self) -> None:
        problem = self._problem
        solver = SolverScreen(half_width(problem)) if problem.bounded else SolverScreen()
        self.app.push_screen(solver)
