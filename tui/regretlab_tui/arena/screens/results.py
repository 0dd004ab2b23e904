"""Policies compared over many simulated games, and the form that sets them up."""

import re
from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Label

from regretlab import InputError, priors
from regretlab.bandit.arena.contest import ARMS, HORIZON, RUNS, Contest, Entrant, parse_means
from regretlab.bandit.arena.simulation import Results
from regretlab.bandit.policies import rivals
from regretlab.bandit.settings import SEED
from regretlab.bandit.theory.etc import ANY_SIGMA
from regretlab.specs import name_of
from regretlab_tui.arena import words
from regretlab_tui.arena.export import curves_csv, sweep_csv
from regretlab_tui.arena.plots import MOST_CURVES
from regretlab_tui.arena.views import OPENING, VIEWS
from regretlab_tui.arena.widgets import ArenaBoard
from regretlab_tui.palette import Ink
from regretlab_tui.ui.field import Field, Form
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import exact
from regretlab_tui.ui.tab_row import Choice, TabRow, Toggles, digit_keys
from regretlab_tui.ui.title_bar import TitleBar

_RIVALS = rivals()


class ArenaScreen(Page):
    TOPIC = "arena/arena"
    BINDINGS = [
        *digit_keys(len(VIEWS)),
        Binding("e,enter", "edit", "Edit"),
        Binding("s", "stop", "Stop"),
        Binding("r", "rerun", "New seed"),
        Binding("x", "export", "Export"),
    ]

    def __init__(self, contest: Contest | None = None) -> None:
        super().__init__()
        self._title_bar, self._tabs = TitleBar(), TabRow(list(VIEWS.values()), self.action_open)
        self._board = ArenaBoard(contest or OPENING)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._tabs, self._board)

    def action_open(self, index: int) -> None:
        self._tabs.choose(index)
        self._board.show_view(list(VIEWS)[index])

    def on_arena_board_moved(self) -> None:
        stream = self._board.stream
        share = stream.progress.share
        label = "stopped" if stream.progress.cancelled else f"{share:4.0%}"
        finished = stream.ended and not stream.progress.cancelled
        terms = words.terms(self._board.contest, list(VIEWS)[self._tabs.chosen])
        self._title_bar.show("Arena", terms, progress=None if finished else (label, share))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "stop" or not self._board.stream.ended

    def action_stop(self) -> None:
        self._board.stream.stop()

    def action_rerun(self) -> None:
        self._board.start(self._board.contest.seeded(None))

    def action_edit(self) -> None:
        self.app.push_screen(ContestForm(self._board.contest, self._board.start))

    def action_export(self) -> None:
        result = self._board.stream.latest
        if result is None:
            return self.notify("There are no results yet.")
        text = curves_csv(result) if isinstance(result, Results) else sweep_csv(result)
        return self.export(Path("arena.csv"), text)


class ContestForm(Form):
    TOPIC = "arena/arena"
    BINDINGS = [Binding("enter", "submit", "Run"), *Form.KEYS]

    def __init__(self, last: Contest, run: Callable[[Contest], object]) -> None:
        super().__init__()
        self._run, self._entered = run, {entrant.name: entrant for entrant in last.entrants}
        titles = [rival.TITLE for rival in _RIVALS]
        self._toggles = Toggles(titles, self._toggle, self.on_input_changed)
        self._about = Caption(id="about-rival")
        sources = ["fixed means", "means drawn from a prior"]
        self._source = Choice(sources, lambda _: self.on_input_changed())
        self._source.chosen = int(last.prior is not None)
        means = ", ".join(map(exact, last.means or (0.5, 0.7)))
        prior = str(last.prior or "uniform:0,1")
        self._policies = Field("", " ".join(last.names), "etc:N sets N", id="policies")
        self._means = Field("Means", means, "one for each arm", id="means")
        self._prior = Field("Prior", prior, "or normal:0,1, beta:2,2", id="prior")
        self._arms = Field("Arms", str(last.arms), ARMS.span, id="arms")
        self._sigma = Field("Noise σ", exact(last.sigma), "above 0", id="sigma")
        self._horizon = Field("Rounds", str(last.horizon), HORIZON.span, id="horizon")
        self._runs = Field("Runs", str(last.runs), RUNS.span, id="runs")
        repeats = "the same seed repeats a contest"
        self._seed = Field("Seed", str(last.seed), repeats, id="seed", empty="random")

    def compose_page(self) -> ComposeResult:
        yield TitleBar("Set up the arena")
        with VerticalGroup(id="form"):
            yield HorizontalGroup(Label("Policies"), self._toggles, classes="choice")
            yield from (self._policies, self._about)
            yield HorizontalGroup(Label("Problem"), self._source, classes="choice")
            yield from (self._means, self._prior, self._arms, self._sigma)
            yield from (self._horizon, self._runs, self._seed)
        yield self.go_row("Run")

    @property
    def _named(self) -> list[str]:
        whole = "".join(rf"{re.escape(name)}|" for name in self._entered if ".py" in name.lower())
        typed = re.sub(r"\s*:\s*", ":", self._policies.box.value)
        return re.findall(whole + r"[^\s,;]+(?:,\d+)?", typed)

    def _toggle(self, index: int) -> None:
        rival = _RIVALS[index]
        others = [policy for policy in self._named if name_of(policy) != rival.NAME]
        toggled = others if others != self._named else [*others, str(rival)]
        self._policies.box.value = " ".join(toggled)

    def on_input_changed(self) -> None:
        drawn = bool(self._source.chosen)
        self._means.display, self._prior.display, self._arms.display = not drawn, drawn, drawn
        kinds = set(map(name_of, self._named))
        self._toggles.light([rival.NAME in kinds for rival in _RIVALS])
        about = _RIVALS[self._toggles.chosen].ABOUT
        self._about.show(*([(line, Ink.MUTED)] for line in about))
        self._read()

    def action_submit(self) -> None:
        if contest := self._read():
            self._run(contest)
            self.action_back()
        else:
            self.set_focus(self.wrong_box)

    def _read(self) -> Contest | None:
        """The contest, or None once every wrong field says why."""
        means = self._means.require(parse_means) if self._means.display else None
        prior = self._prior.require(priors.parse_prior) if self._prior.display else None
        arms = self._arms.require(ARMS.parse) if self._arms.display else means and len(means)
        sigma = self._sigma.require(ANY_SIGMA.parse)
        horizon, runs = self._horizon.require(HORIZON.parse), self._runs.require(RUNS.parse)
        seed = self._seed.read(SEED.parse)
        if not (arms and sigma and horizon and runs and (means or prior)) or self._seed.wrong:
            return None

        def contest(_: str) -> Contest:
            """The rest is sound, so whatever is refused now is the policies' fault."""
            if not 1 <= len(self._named) <= MOST_CURVES:
                raise InputError(f"name 1 to {MOST_CURVES} policies, not {len(self._named)}")
            named = tuple(self._entered.get(name) or Entrant.of(name) for name in self._named)
            return Contest(named, horizon, runs, sigma, means, prior, arms).seeded(seed)

        return self._policies.require(contest)
