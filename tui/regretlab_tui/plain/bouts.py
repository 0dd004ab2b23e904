"""The duel's bouts: over a rule, over chips and over a bot."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from regretlab import parse_number
from regretlab.duel.bot import Loss
from regretlab.duel.bot_bout import BotBout
from regretlab.duel.bot_levels import BEST_WALL
from regretlab.duel.bout import BoutSession
from regretlab.duel.by_hand import GUESSES, HandBout
from regretlab.duel.chips import CHIPS, ChipsBout, Stacks
from regretlab.duel.estimation_level import EstimationLevel
from regretlab.duel.level import Level, Score
from regretlab.duel.level_session import LevelSession
from regretlab.duel.rule_bout import LastBout, RuleBout
from regretlab.estimation.curves import bayes_reply
from regretlab.estimation.estimators import Estimator
from regretlab.limits import WholeRange
from regretlab.notation.printing import figure
from regretlab.sliders import Selection
from regretlab_tui.duel import bot_plots, bot_words, bout_words, captions, chips_words, plots, words
from regretlab_tui.palette import Ink
from regretlab_tui.plain import talk
from regretlab_tui.plain.choosing import Chooser
from regretlab_tui.plain.dials import Dials
from regretlab_tui.plain.scenes import say_chart, say_gauge
from regretlab_tui.plain.talk import ask, say

Outcome = tuple[Score | None, bool]
"""A go's score, and whether it is the best yet."""

_Made = TypeVar("_Made")
_HINT = {"hint": "gives a hint"}
_COMMANDS = _HINT | {"chart": "reads the chart as a table", "repeat": "lists the controls"}
_HOW_TO_PLACE = "Type where all ten chips go, from 0 to 1 in tenths, as in: 2 on 0.1, 8 on 0.7."
_A_STACK = WholeRange("the number of chips in a stack", 0, CHIPS)


def settle_on(
    chooser: Chooser[_Made],
    level: Level,
    show: Callable[[Selection[_Made], bool], object],
    lock_in: Callable[[Selection[_Made]], object],
    enter_does: str = "locks it in",
) -> None:
    while True:
        with talk.forgiving():
            line = ask(f"{chooser.how} Enter {enter_does}.", _COMMANDS | chooser.commands)
            if not line:
                lock_in(chooser.selection)
                return
            if line.lower() == "hint":
                say(level.hint)
            elif line.lower() == "repeat":
                chooser.describe()
            elif line.lower() == "chart":
                show(chooser.selection, True)
            else:
                chooser.take(line)
                show(chooser.selection, False)


def show_prior(session: LevelSession[EstimationLevel], prior: Selection[Any], chart: bool) -> None:
    reply = bayes_reply(prior.made, session.level.problem)
    say_chart(plots.reply_risk(reply) if chart else None)
    peak, _ = reply.reply.peak_in_view
    say(captions.reply(reply), f"Its risk is highest near μ = {figure(peak, 2)}.")
    say_gauge(session.gauge(reply) if isinstance(session, LastBout) else reply.gauge)


def _say_turn(session: BoutSession[Any, Any, Any]) -> None:
    taken, turns = session.turn
    say(f"Turn {taken + 1} of {turns}.")


def over_a_rule(session: RuleBout, chooser: Chooser[Estimator]) -> Outcome:
    def show(rule: Selection[Estimator], chart: bool) -> None:
        board = session.board(rule)
        say_chart(plots.rule_graph(board.graph, Ink.YOU, "you guess") if chart else None)
        if board.volley and board.was is not None:
            say(bout_words.mended(board.volley, board.was))

    if isinstance(session, HandBout):
        _guess_by_hand(session)
    say(bout_words.RULES)
    chooser.describe()
    while True:
        for strike in session.bout.strikes[-1:]:
            say(bout_words.struck(strike), bout_words.why_it_hurt(strike))
        if reveal := session.bout.reveal:
            break
        _say_turn(session)
        settle_on(chooser, session.level, show, session.lock_in, "faces the adversary")
    say(bout_words.why_there(reveal))
    say_chart(plots.revealed(reveal)[0])
    if not isinstance(session, LastBout):
        return session.bout.score, session.bout.improved
    say(f"Your ceiling is {words.maximum(reveal.strike.worst)}. Your strikes are now a prior.")
    say("Move its pairs and their weights to raise its floor towards your ceiling.")
    (priors := Chooser([session.prior_from_strikes()])).describe()
    show_prior(session, priors.selection, False)
    settle_on(priors, session.level, partial(show_prior, session), session.prove)
    return session.view().latest, session.view().improved


def _guess_by_hand(session: HandBout) -> None:
    while session.is_guessing:
        hand = session.hand(len(session.guesses))
        draws = ", ".join(map(figure, hand.draws))
        say(f"Guess {hand.number} of {GUESSES}. The draws are {draws}.")
        say(f"Their average, x̄, is {figure(hand.average)}.")
        session.guess(talk.ask_for("Where is μ? Type a number.", Dials([session.slider]).take)[0])
        say(bout_words.guessed(session.hand(hand.number - 1)))
    say(bout_words.YOUR_GUESSES)


def over_chips(session: ChipsBout) -> Outcome:
    say(chips_words.RULES)
    while True:
        for answer in session.bout.strikes[-1:]:
            say(chips_words.placed(answer.stacks), chips_words.game(answer, 0))
            say(chips_words.answered(answer), chips_words.weakness(answer))
        if floor := session.bout.reveal:
            say(chips_words.proved(floor))
            return session.bout.score, session.bout.improved
        _say_turn(session)
        _place_chips(session)


def _place_chips(session: ChipsBout) -> None:
    commands = _HINT | {"chart": "reads its last rule's miss at each μ"}
    while True:
        with talk.forgiving():
            line = ask(_HOW_TO_PLACE, commands).lower()
            if line == "hint":
                say(session.level.hint)
            elif line == "chart":
                for answer in session.bout.strikes[-1:]:
                    say_chart(plots.answered(answer))
            else:
                return session.lock_in(_stacks_in(line))


def _stacks_in(line: str) -> Stacks:
    places: list[float] = []
    stacked = re.sub(r"\s*(on|at|@)\s*", "@", line)
    # A comma parts the chips, unless it is the point in a lone tenth such as 0,5.
    for part in re.findall(r"(?<![^\s;])(?:\d+@)?0,\d(?=,?\s|;|$)|[^\s,;]+", stacked):
        count, on, place = part.rpartition("@")
        places += [parse_number(place)] * (_A_STACK.parse(count) if on else 1)
    return Stacks.at(places)


def over_a_bot(session: BotBout) -> Outcome:
    say(bot_words.rules(session.level), f"At each turn {bot_words.PICKS}")
    while True:
        for strike in session.leg_strikes[-1:]:
            score = bot_words.scored(session) if session.level.scores_a_share else ""
            say(bot_words.struck(session), score)
            say(bot_words.split(strike.loss), bot_words.why_it_hurt(strike))
        if results := session.bout.reveal:
            if not session.level.scores_a_share:
                say_chart(bot_plots.revealed(results, BEST_WALL))
            say(bot_words.moral(results, BEST_WALL))
            return session.bout.score, session.bout.improved
        if session.leg_is_over:
            say(bot_words.leg_result(session))
            session.next_leg()
        if not session.leg_strikes:
            say(f"{bot_words.terms(session.leg, ', ')}.")
        _say_turn(session)
        _build(session)


def _build(session: BotBout) -> None:
    leg, bot = session.leg, session.bot
    now = {"wall": bot.explore, "bar": bot.lead}
    dials = Dials(leg.sliders, [now[slider.name] for slider in leg.sliders])
    names = [slider.name for slider in leg.sliders]
    how = "Type wall = a number, or bar = a number" if names[1:] else dials.how
    talk.say_all(dials.listed())
    while True:
        with talk.forgiving():
            say(bot_words.plan(session.bot, leg))
            line = ask(f"{how}. Enter faces the adversary.", _HINT)
            if not line:
                return session.lock_in(session.bot)
            if line.lower() == "hint":
                say(session.level.hint)
                continue
            session.put(**dict(zip(names, dials.take(line), strict=True)))
            for strike in session.leg_strikes[-1:]:
                say(bot_words.mended(Loss.of(session.bot, strike.games.gap), strike))
