"""The game of choosing N: five picks, each answered by the adversary, then a guess at the slope."""

from itertools import zip_longest
from typing import assert_never

from textual.binding import Binding
from textual.containers import Vertical
from textual.message import Message

from regretlab.bandit.theory.explore_game import HORIZONS, SLOPE, ExploreSession, ExploreView, Phase
from regretlab.sliders import Family, Slider
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.chart import ROOM_FOR_TWO, ChartPair
from regretlab_tui.ui.controls import Controls
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import share
from regretlab_tui.workshop import plots, words

_GUESS = "On these log axes, T to a power is a straight line. Guess your picks' slope."


def _slider(slider: Slider) -> Family[float]:
    return Family(float, (slider,))


class ExploreBoard(Vertical):
    BINDINGS = [Binding("enter", "go_on", "Go on")]

    class Finished(Message):
        pass

    def __init__(self, session: ExploreSession) -> None:
        self._session = session
        self.controls = Controls([_slider(session.view().game.slider)], self._redraw)
        self._scores, self._charts = Caption(classes="scores"), ChartPair()
        self._caption = Caption(classes="caption")
        super().__init__(self._scores, self.controls, self._charts, self._caption)

    def on_resize(self) -> None:
        self._redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._session.view().phase is not Phase.FITTED

    def action_go_on(self) -> None:
        self._session.go_on(self.controls.selection.made)
        view = self._session.view()
        if view.phase in (Phase.PICKING, Phase.GUESSING):
            self.controls.offer(_slider(SLOPE if view.game.all_picked else view.game.slider))
        if view.phase is Phase.FITTED:
            self.post_message(self.Finished())
        self._redraw()

    on_control_panel_entered = action_go_on

    def _redraw(self) -> None:
        view = self._session.view()
        game, side = view.game, None
        match view.phase:
            case Phase.PICKING:
                etc = game.picking(int(self.controls.selection.made)).picks[-1].yours
                main, side = plots.wrong_by_gap(etc), None
                if game.picks:
                    main, side = plots.picks(game), main
                text, then = words.challenge(etc), "Enter locks it in."
            case Phase.ANSWERED:
                main = plots.answer_to(game.picks[-1])
                side = plots.picks(game) if self.size.width >= ROOM_FOR_TWO else None
                text, then = words.reply(game.picks[-1]), "Enter goes on."
            case Phase.GUESSING:
                main = plots.picks(game, self.controls.selection.made)
                text, then = _GUESS, "Enter fits it."
            case Phase.FITTED:
                main = plots.picks(game, view.guess, fitted=True)
                text, then = words.rate(game, view.guess), ""
            case _:
                assert_never(view.phase)
        self._charts.show(main, side)
        unbroken = then.replace(" ", "\N{NO-BREAK SPACE}")
        self._caption.show([(f"{text} ", Ink.TEXT), (unbroken, Ink.YOU.bold)])
        self._scores.show(self._score_row(view))

    def _score_row(self, view: ExploreView) -> Row:
        row: Row = [("  T ", Ink.MUTED)]
        scores = [share(pick.score) for pick in view.game.picks]
        now = len(scores) - 1 if view.phase is Phase.ANSWERED else len(scores)
        for index, (horizon, score) in enumerate(zip_longest(HORIZONS, scores, fillvalue="")):
            row.append((f" {horizon:,} ", Ink.YOU.badge if index == now else Ink.MUTED))
            row.append((f" {score} " if score and index == now else f"{score} ", Ink.GAIN))
        return row
