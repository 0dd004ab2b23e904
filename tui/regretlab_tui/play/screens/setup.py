"""A form for a game's settings."""

from dataclasses import replace
from functools import lru_cache

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Label, Static

from regretlab import InputError
from regretlab.bandit import Game, Settings
from regretlab.bandit.arena.portrait import portrait_of
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.bandit.policies import (
    EPSILON,
    EpsilonGreedy,
    ExploreThenCommit,
    LeadRule,
    NamedPolicy,
    rivals,
)
from regretlab.bandit.settings import (
    GAME_HORIZON,
    GAME_MEAN,
    GAME_SIGMA,
    SEED,
    etc_for,
    why_ungraded,
)
from regretlab.bandit.theory.etc import bound_optimal_explore, explore_range
from regretlab.bandit.theory.lead import LEAD, usual_lead, wall_range
from regretlab.notation.printing import figure
from regretlab_tui.charts.plot import Plot
from regretlab_tui.palette import Ink
from regretlab_tui.play.plots import regret_by_gap, worse_arm_by_round
from regretlab_tui.ui.chart import ChartPair
from regretlab_tui.ui.field import Field, Form
from regretlab_tui.ui.page import Open
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import sentence
from regretlab_tui.ui.tab_row import Choice
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_DEFAULT, _RIVALS = Settings(), rivals()
_PRACTICE = "A seed or fixed means make this a practice game."


@lru_cache(maxsize=32)
def _card(settings: Settings) -> tuple[Plot, Plot]:
    portrait, rival = portrait_of(settings), settings.policy
    etc = etc_for(settings) if isinstance(rival, ExploreThenCommit) else None
    return worse_arm_by_round(portrait, rival.TITLE), regret_by_gap(portrait, etc)


class SetupScreen(Form):
    TOPIC = "play/setup"
    BINDINGS = [Binding("enter", "submit", "Start"), *Form.KEYS]

    def __init__(self) -> None:
        super().__init__()
        rounds, sigma = str(_DEFAULT.horizon), str(_DEFAULT.sigma)
        self._horizon = Field("Rounds", rounds, GAME_HORIZON.span, id="horizon", empty=rounds)
        noise = f"{GAME_SIGMA.span}; more noise hides the means"
        self._sigma = Field("Noise σ", sigma, noise, id="sigma", empty=sigma)
        self._explore = Field("ETC's N", "", "", id="explore")
        self._epsilon = Field("Its ε", "", "its chance of a random pull", id="epsilon", empty="0.1")
        self._lead = Field("Its L", "", "the lead at which it commits", id="lead")
        self._wall = Field("Its N", "", "the pair at which it commits anyway", id="wall")
        self._rival = Choice([rival.TITLE for rival in _RIVALS], lambda _: self.on_input_changed())
        self._about = Caption(id="about-rival")
        self._seed = Field("Seed", "", "the same seed is the same deal", id="seed", empty="random")
        self._means = [
            Field(f"Arm {arm} mean", "", hint, id=f"mean-{arm}", empty="hidden")
            for arm, hint in ((1, f"{GAME_MEAN.span}; fix both or neither"), (2, ""))
        ]
        self._status = Static(id="status")
        self._chart = ChartPair()
        self._painter = Latest(self, _card, lambda plots: self._chart.show(*plots))

    def compose_page(self) -> ComposeResult:
        yield TitleBar("Set up a game")
        with VerticalGroup(id="form"):
            yield from (self._horizon, self._sigma)
            yield HorizontalGroup(Label("Rival"), self._rival, classes="choice")
            yield from (self._explore, self._epsilon, self._lead, self._wall)
            yield from (self._seed, *self._means)
        yield from (self.go_row("Start", self._status), self._about, self._chart)

    def on_input_changed(self) -> None:
        rival = _RIVALS[self._rival.chosen]
        self._explore.display = isinstance(rival, ExploreThenCommit)
        self._epsilon.display = isinstance(rival, EpsilonGreedy)
        self._lead.display = self._wall.display = isinstance(rival, LeadRule)
        self._about.show(*([(line, Ink.RIVAL)] for line in rival.ABOUT))
        settings = self._read()
        if settings is None:
            self._status.update("Correct the field marked ✗ first.")
            return
        note = _PRACTICE if settings.practice else why_ungraded(settings)
        self._status.update(sentence(note) if note else "")
        self._painter.ask(replace(settings, seed=None, means=None))

    on_mount = on_input_changed

    def action_submit(self) -> None:
        if settings := self._read():
            self.post_message(Open(SavedGame(Game(settings))))
        else:
            self.set_focus(self.wrong_box)

    def _read(self) -> Settings | None:
        """The settings, or None once every wrong field says why."""
        horizon = self._horizon.read(GAME_HORIZON.parse) or _DEFAULT.horizon
        sigma = self._sigma.read(GAME_SIGMA.parse) or _DEFAULT.sigma
        rival = self._read_rival(horizon, sigma)
        seed = self._seed.read(SEED.parse)
        first, second = (field.read(GAME_MEAN.parse) for field in self._means)
        for field, other in (self._means, self._means[::-1]):
            if field.blank and not other.blank:
                field.complain("fix both means, or neither")
        if self.wrong_box:
            return None
        means = None if first is None or second is None else (first, second)
        return Settings(horizon=horizon, sigma=sigma, rival=str(rival), seed=seed, means=means)

    def _read_rival(self, horizon: int, sigma: float) -> NamedPolicy:
        rival = _RIVALS[self._rival.chosen]
        if isinstance(rival, EpsilonGreedy):
            epsilon = self._epsilon.read(EPSILON.parse)
            return rival if epsilon is None else EpsilonGreedy(epsilon)
        if isinstance(rival, LeadRule):
            usual = usual_lead(horizon, sigma)
            self._lead.box.placeholder = figure(usual, 3)
            self._wall.box.placeholder = str(horizon // 2)
            lead, wall = self._lead.read(LEAD.parse), self._wall.read(wall_range(horizon).parse)
            return LeadRule(lead or usual, wall) if lead or wall else rival
        try:
            rival.check(horizon, sigma)
        except InputError as error:
            self._horizon.complain(str(error))
        if not isinstance(rival, ExploreThenCommit) or self._horizon.wrong or self._sigma.wrong:
            return rival
        suggested = bound_optimal_explore(horizon, sigma)
        self._explore.box.placeholder = f"{suggested} (N*)"
        self._explore.hint = f"pulls of each arm; N* = {suggested} minimises its bound"
        return ExploreThenCommit(self._explore.read(explore_range(horizon).parse))
