"""A step's scene: the game's own widget for it, under the step's sliders."""

from collections.abc import Callable, Mapping
from typing import assert_never

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from regretlab.bandit.theory.explore_game import ExploreGame
from regretlab.errors import InputError
from regretlab.estimation.sampling import Sampling
from regretlab.estimation.updating import Updating
from regretlab.labs.scenes import SceneState, SceneView
from regretlab.labs.scenes.bandit import ArenaState, EtcState, GameState
from regretlab.labs.scenes.estimation import PriorState, RuleState
from regretlab.sliders import Family, Slider
from regretlab_tui.arena.widgets import ArenaBoard
from regretlab_tui.duel.widgets.explorer import Explorer, GaugeBar, PriorExplorer, RuleExplorer
from regretlab_tui.labs.figures import figure_of
from regretlab_tui.palette import Ink
from regretlab_tui.play.widgets.game_summary import GameSummary
from regretlab_tui.ui.chart import ChartPair
from regretlab_tui.ui.controls import Controls
from regretlab_tui.ui.painted import Caption
from regretlab_tui.workshop.widgets.explorer import EtcExplorer


class ScenePanel(Vertical):
    """It shows anything but a game that is still to be played."""

    def __init__(
        self,
        scene: SceneView,
        sliders: Mapping[str, Slider],
        slide: Callable[[dict[str, float]], SceneState],
    ) -> None:
        """`slide` gives the scene at a new setting of the sliders, or raises InputError."""
        super().__init__(classes="" if scene.caption else "-silent")
        self._state = state = scene.state
        self._names, self._slide = list(sliders), slide
        family = Family(lambda *values: values, tuple(sliders.values()))
        self._controls = Controls([family], self._restate)
        self._controls.display = bool(sliders)
        self._widget = _widget_for(state)
        if isinstance(self._widget, Explorer | EtcExplorer):
            self._widget.controls.display = False
        self._gauge, self._refusal = GaugeBar(), Caption(classes="refusal")
        self._caption = Caption(classes="caption")
        if not isinstance(self._widget, ChartPair):  # setting it to True would override -silent
            self._caption.display = False
        self._gauge.display = isinstance(state, PriorState) and state.gauge

    @property
    def values(self) -> dict[str, float]:
        return dict(zip(self._names, self._controls.panel.values, strict=True))

    def compose(self) -> ComposeResult:
        yield from (self._controls, self._refusal, self._widget, self._caption, self._gauge)

    def on_mount(self) -> None:
        self._show(self._state)

    def on_explorer_changed(self) -> None:
        if isinstance(self._widget, PriorExplorer):
            self._gauge.show(self._widget.result.gauge if self._widget.result else None)

    def _restate(self) -> None:
        try:
            self._show(self._slide(self.values))
        except InputError as error:
            self._refusal.show([(f"✗ {error}", Ink.LOSS)])
        else:
            self._refusal.show()

    def _show(self, state: SceneState) -> None:
        match state, self._widget:
            case RuleState() as rule, RuleExplorer() as explorer:
                explorer.window, explorer.friendly_mean = rule.window, rule.at
                explorer.prior = rule.prior
                explorer.pose(rule.estimator, rule.problem)
            case PriorState() as prior, PriorExplorer() as prior_explorer:
                prior_explorer.pose(prior.prior, prior.problem)
            case EtcState() as etc, EtcExplorer() as etc_explorer:
                etc_explorer.show_setting(etc.setting)
            case ArenaState() as arena, ArenaBoard() as board if arena.contest != board.contest:
                board.start(arena.contest)
            case (Sampling() | Updating() | ExploreGame()) as shown, ChartPair() as charts:
                main, side, sentence = figure_of(shown)
                charts.show(main, side)
                self._caption.show([(sentence, Ink.TEXT)])


def _widget_for(state: SceneState) -> Widget:
    match state:
        case RuleState():
            rule = Family(lambda: state.estimator)
            return RuleExplorer(state.problem, [rule], reveal=True, split=state.split)
        case PriorState():
            return PriorExplorer(state.problem, [Family(lambda: state.prior)])
        case EtcState():
            return EtcExplorer(state.setting, state.view, name_best=state.name_best)
        case ArenaState():
            return ArenaBoard(state.contest, state.view)
        case GameState():
            return GameSummary(state.game.debrief(), state.player)
        case Sampling() | Updating() | ExploreGame():
            return ChartPair()
        case _:
            assert_never(state)
