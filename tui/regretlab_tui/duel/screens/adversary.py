"""The level in the adversary's seat."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from regretlab.duel.adversary import GUESS
from regretlab.duel.session import AdversarySession, Phase
from regretlab.sliders import Family
from regretlab_tui.duel import captions, plots
from regretlab_tui.duel.screens.level import NEXT, LevelScreen
from regretlab_tui.palette import Ink
from regretlab_tui.ui.chart import ChartPair
from regretlab_tui.ui.controls import Controls
from regretlab_tui.ui.page import HINT
from regretlab_tui.ui.painted import Caption


class AdversaryScreen(LevelScreen[AdversarySession]):
    TOPIC = "duel/adversary"
    BINDINGS = [
        Binding("enter", "try", "Try this μ"),
        Binding("enter", "proceed", "Go on"),
        NEXT,
        Binding("r", "again", "New rules"),
        HINT,
    ]

    def compose_seat(self) -> ComposeResult:
        self._rule, self._caption = Caption(id="rule"), Caption(classes="caption")
        self._controls = Controls([Family(float, (GUESS,))], self._redraw)
        self._charts = ChartPair()
        yield from (self._rule, self._controls, self._charts, self._caption)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        offered = {
            "try": (Phase.AIMING, Phase.MOVING_FIRST),
            "proceed": (Phase.REVEALED,),
            "again": (Phase.OUTGUESSED,),
            "next_level": (Phase.OUTGUESSED,),
        }
        return action not in offered or self.session.phase in offered[action]

    def action_try(self) -> None:
        self.session.go_on(self._controls.selection.made)
        verdict = self.verdict()
        if self.session.phase is Phase.MOVING_FIRST:
            self.say(Content(captions.MOVE_FIRST))
        elif self.session.phase is Phase.OUTGUESSED:
            self.say(verdict)
        self._redraw()

    action_proceed = action_try

    def action_again(self) -> None:
        self.session.again()
        self.show_medals()
        self.say(None)
        self._redraw()

    def _redraw(self) -> None:
        target = self.session.target(aim := self._controls.selection.made)
        heading, name = captions.attacked_rule(target)
        self._rule.show([(f"▲ {heading}: ", Ink.RIVAL.bold), (name, Ink.RIVAL)])
        tries = plots.attacked(target, None if target.phase is Phase.REVEALED else aim)
        self._charts.show(tries, plots.rule_graph(target.graph, Ink.RIVAL, "its rule"))
        self._caption.show(captions.attack(target))
        self.refresh_bindings()

    on_mount = _redraw
