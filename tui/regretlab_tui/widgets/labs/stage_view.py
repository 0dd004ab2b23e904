"""A step's scene: the game's own widget for it, under the step's sliders."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from regretlab.bandit.explore_game import ExploreGame
from regretlab.dials import Family
from regretlab.errors import InputError
from regretlab.estimation.sampling import Sampling
from regretlab.estimation.updating import Updating
from regretlab.labs.scenes import Stage
from regretlab.labs.scenes.bandit import ArenaStage, EtcStage, GameStage
from regretlab.labs.scenes.estimation import PriorStage, RuleStage
from regretlab.labs.schema import Step
from regretlab.labs.variant import Variant
from regretlab_tui.palette import Ink
from regretlab_tui.plots import labs as plots
from regretlab_tui.plots.workshop import picks
from regretlab_tui.widgets.bandit.arena_board import ArenaBoard
from regretlab_tui.widgets.bandit.bench_desk import BenchDesk
from regretlab_tui.widgets.bandit.game_summary import GameSummary
from regretlab_tui.widgets.chart_pair import ChartPair
from regretlab_tui.widgets.controls import Controls
from regretlab_tui.widgets.duel.desk import Desk
from regretlab_tui.widgets.duel.gauge_bar import GaugeBar
from regretlab_tui.widgets.duel.prior_desk import PriorDesk
from regretlab_tui.widgets.duel.rule_desk import RuleDesk
from regretlab_tui.widgets.painted import Caption
from regretlab_tui.words import labs as words


class _Figure(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.charts, self.caption = ChartPair(), Caption(classes="caption")

    def compose(self) -> ComposeResult:
        yield from (self.charts, self.caption)


class StageView(Vertical):
    """It shows anything but a game that is still to be played."""

    def __init__(
        self,
        variant: Variant,
        step: Step,
        stage: Stage,
        values: Mapping[str, float],
        moved: Callable[[], object],
    ) -> None:
        super().__init__(classes="" if step.show and step.show.caption else "-silent")
        self._variant, self._step, self._stage, self._moved = variant, step, stage, moved
        dials = tuple(
            replace(dial, start=values.get(name, dial.start))
            for name, dial in variant.dials(step).items()
        )
        self._controls = Controls(
            [Family("", "", " ".join(["{}"] * len(dials)), dials)], self._restage
        )
        self._controls.display = bool(dials)
        self._widget = _widget_for(stage)
        if isinstance(self._widget, Desk | BenchDesk):
            self._widget.controls.display = False
        self._gauge, self._refusal = GaugeBar(), Caption(classes="refusal")
        self._gauge.display = isinstance(stage, PriorStage) and stage.gauge

    @property
    def values(self) -> dict[str, float]:
        return dict(zip(self._step.sliders, self._controls.panel.values, strict=True))

    def compose(self) -> ComposeResult:
        yield from (self._controls, self._refusal, self._widget, self._gauge)

    def on_mount(self) -> None:
        self._show(self._stage)

    def on_desk_read(self) -> None:
        if isinstance(self._widget, PriorDesk):
            self._gauge.show(self._widget.reading.gauge if self._widget.reading else None)

    def _restage(self) -> None:
        try:
            self._show(self._variant.stage(self._step, self.values))
        except InputError as error:
            self._refusal.show([(f"✗ {error}", Ink.LOSS)])
        else:
            self._refusal.show()
            self._moved()

    def _show(self, stage: Stage) -> None:
        match stage, self._widget:
            case RuleStage() as rule, RuleDesk() as desk:
                desk.window, desk.friendly_mean, desk.prior = rule.window, rule.at, rule.prior
                desk.pose(rule.rule, rule.problem)
            case PriorStage() as prior, PriorDesk() as prior_desk:
                prior_desk.pose(prior.prior, prior.problem)
            case EtcStage() as etc, BenchDesk() as bench_desk:
                bench_desk.set_bench(etc.bench)
            case ArenaStage() as arena, ArenaBoard() as board if arena.contest != board.contest:
                board.start(arena.contest)
            case Sampling() as sampling, _Figure() as figure:
                figure.charts.show(plots.heap(sampling), plots.tails_beside(sampling))
                figure.caption.show([(words.heap(sampling), Ink.TEXT)])
            case Updating() as updating, _Figure() as figure:
                figure.charts.show(plots.belief(updating))
                figure.caption.show([(words.belief(updating), Ink.TEXT)])
            case ExploreGame() as game, _Figure() as figure:
                figure.charts.show(picks(game, fitted=True))


def _widget_for(stage: Stage) -> Widget:
    match stage:
        case RuleStage():
            return RuleDesk(
                stage.problem, [Family("", "", stage.rule)], reveal=True, split=stage.split
            )
        case PriorStage():
            return PriorDesk(stage.problem, [Family("", "", stage.prior)])
        case EtcStage():
            return BenchDesk(stage.bench, stage.view, name_best=stage.name_best)
        case ArenaStage():
            return ArenaBoard(stage.contest, stage.view)
        case GameStage():
            return GameSummary(stage.game.debrief(), stage.player)
        case _:
            return _Figure()
