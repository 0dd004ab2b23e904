"""A bout over a bot: place its wall and its bar, and the adversary strikes with its worst gap."""

import math
from collections.abc import Callable
from functools import partial
from statistics import fmean

from regretlab.duel.bot import Games, Loss, worst_loss
from regretlab.duel.bot_bout import BotBout
from regretlab.duel.bot_levels import BEST_WALL
from regretlab.notation.printing import figure
from regretlab_tui.charts.plot import Plot
from regretlab_tui.duel import bot_plots, bot_words, bout_words
from regretlab_tui.duel.screens.bout import BOUT_KEYS, BoutScreen, by_rival
from regretlab_tui.duel.widgets.bot_board import BotBoard, Race
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.phrases import share
from regretlab_tui.ui.workers import Latest

_QUICK_UP_TO = 250  # rounds, within which a bar's exact loss takes far less than a frame


def _with_loss(games: Games) -> Race:
    return Race(games, Loss.of(games.bot, games.gap))


class BotScreen(BoutScreen[BotBout]):
    TOPIC = "duel/bot"
    BINDINGS = [*BOUT_KEYS]

    board: BotBoard

    def __init__(self, session: BotBout, go_on: Callable[[], object] | None = None) -> None:
        super().__init__(session, go_on)
        self.board = BotBoard(session, self.changed)
        self._counter = Latest(self, _with_loss, self._show_mended)
        self._loss: Loss | None = None

    @property
    def terms(self) -> str:
        return bot_words.terms(self.session.leg)

    def locking_in(self) -> Callable[[], object]:
        return partial(self.session.lock_in, self.session.bot)

    def draw(self) -> None:
        session, games = self.session, self.session.games()
        if not session.leg_strikes:
            self.board.show(Race(games))
            self.saying.show(bot_words.opening(session.bot, session.leg))
        elif games.bot == (strike := session.leg_strikes[-1]).bot:
            self._loss = strike.loss
            self.board.show(Race(games, strike.loss))
            self.saying.show(self._said_of_strike())
        elif session.leg.bar and games.bot.horizon > _QUICK_UP_TO:
            self.board.show(Race(games, self._loss))  # the handle moves now; the piles follow
            self._counter.ask(games)
        else:
            self._counter.ask_quickly(games)

    def _show_mended(self, race: Race) -> None:
        strikes = self.session.leg_strikes
        if race.loss and strikes and strikes[-1].bot != race.games.bot == self.session.bot:
            self._loss = race.loss
            self.board.show(race)
            mended = bot_words.mended(race.loss, strikes[-1])
            self.saying.show([*mended, ("Enter faces it.", Ink.YOU.bold)])

    def _said_of_strike(self) -> Row:
        session, strike = self.session, self.session.leg_strikes[-1]
        said, seen = by_rival(bot_words.struck(session)), "its loss at every gap"
        if session.level.scores_a_share:
            said, seen = [*said, (f" {bot_words.scored(session)}", Ink.TEXT)], "walls against bars"
        if session.bout.reveal:
            return bout_words.over(session.bout.score, said, seen)
        if session.leg_is_over:
            return [*said, (f" {bot_words.leg_result(session)}", Ink.TEXT)]
        return [*said, (f" {bot_words.why_it_hurt(strike)}", Ink.TEXT)]

    def draw_hunt(self, share: float) -> None:
        games = self.session.leg_strikes[-1].games
        sweep = (1 - math.cos(3 * math.pi * share)) / 2
        self.board.show(Race(games, trying=sweep + share**3 * (games.gap - sweep)))
        self.saying.show(by_rival(bot_words.HUNTING))

    def draw_games(self, share: float) -> None:
        strike = self.session.leg_strikes[-1]
        self.board.show(Race(strike.games, strike.loss, share))
        self.saying.show(by_rival(bot_words.struck(self.session)))

    def strikes_so_far(self) -> tuple[Row, Plot]:
        session, strikes = self.session, self.session.leg_strikes
        rules: Row = [(bot_words.rules(session.level), Ink.MUTED)]
        if session.level.scores_a_share:
            scores = self._scores() if session.bout.strikes else rules
            return scores, bot_plots.by_horizon(session.results)
        losses = [figure(worst_loss(strike.bot)) for strike in strikes]
        log = bout_words.log(losses, session.bout.best)
        return log if strikes else rules, bot_plots.strikes_taken(strikes, self.level.bars[-1])

    def _scores(self) -> Row:
        """Each bot's best share so far, and their average."""
        session, legs = self.session, self.session.level.legs
        best = (*session.results.walls.strikes, *session.results.bars.strikes)
        row: Row = [("Scores", Ink.MUTED)]
        for index, leg in enumerate(legs):
            if not index or bot_words.kind(leg) != bot_words.kind(legs[index - 1]):
                row.append((f"  {leg.sliders[0].name}s", Ink.MUTED.bold))
            is_played = index < len(best)
            text, pen = (share(best[index].share), Ink.GAIN) if is_played else ("·", Ink.MUTED)
            row.append((f" {text} ", Ink.YOU.badge if index == session.leg_index else pen))
        return [*row, (f"  average {share(fmean(strike.share for strike in best))}", Ink.MUTED)]

    def whole_picture(self) -> tuple[Plot, None, str]:
        results = self.session.results
        return bot_plots.revealed(results, BEST_WALL), None, bot_words.moral(results, BEST_WALL)

    def enter_does(self) -> str:
        does = super().enter_does()
        return "proceed" if does == "strike" and self.session.leg_is_over else does

    def action_proceed(self) -> None:
        self.session.next_leg()
        self.begin_turn()
