"""The estimator duel, in each of its seats."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from regretlab.estimation.curves import bayes_reply, risk_curve
from regretlab.estimation.duel.adversary import GUESS, RULES
from regretlab.estimation.duel.bout import TURNS, BoutSession, LastBoutSession
from regretlab.estimation.duel.campaign import LEVELS
from regretlab.estimation.duel.level import DuelProgress, Level, Medal, Score
from regretlab.estimation.duel.level_session import LevelSession
from regretlab.estimation.duel.quick import quick_bout
from regretlab.estimation.duel.session import (
    AdversarySession,
    Phase,
    PriorSession,
    RuleSession,
    open_level,
)
from regretlab.estimation.estimators import Estimator
from regretlab.estimation.worst_case import MaxRisk
from regretlab.notation.printing import figure
from regretlab.priors import Prior
from regretlab.sliders import Selection
from regretlab_tui.duel import bout_words, captions, plots, words
from regretlab_tui.palette import Ink
from regretlab_tui.plain import talk
from regretlab_tui.plain.choosing import Chooser
from regretlab_tui.plain.scenes import ask_value, say_chart, say_gauge
from regretlab_tui.plain.talk import ask, say

_Made = TypeVar("_Made")
_COMMANDS = {
    "hint": "gives a hint",
    "chart": "reads the chart as a table",
    "repeat": "lists the controls",
}
_MEDALS = Medal.BRONZE, Medal.SILVER, Medal.GOLD


def campaign_menu() -> None:
    progress = DuelProgress()

    def entry(level: Level) -> str:
        best = None
        with talk.forgiving():
            best = progress.best(level)
        return f"{level.title}{f', {best.medal.name.lower()}' if best and best.medal else ''}."

    talk.menu(
        "The estimator duel.",
        lambda: list(map(entry, LEVELS)),
        lambda index: play_level(open_level(LEVELS[index], progress)),
    )


def play_quick_bout() -> None:
    play_level(quick_bout(DuelProgress(), np.random.default_rng()))


def play_level(session: LevelSession) -> None:
    level = session.level
    talk.begin(f"{level.title}. {words.terms(level.problem)}. {level.brief}")
    say(*(f"{one.name.capitalize()} needs {words.needs(level, one)}." for one in _MEDALS))
    if isinstance(session, BoutSession):
        play: Callable[[], object] = partial(
            _bout, session, Chooser(session.families, session.start, session)
        )
    elif isinstance(session, AdversarySession):
        play = partial(_attack, session)
    else:
        play = partial(_one_entry, session, Chooser(level.families, session.start))
    while True:
        play()
        ask("Enter plays it again; or type back.")


def _settle_on(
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


def _say_verdict(session: LevelSession, score: Score | None, improved: bool) -> None:
    talk.warn_if(session.view().not_saved)
    if score:
        level, medal = session.level, score.medal.name.capitalize() if score.medal else "No medal"
        scored = f"Score {words.result(level, score)}, par {words.amount(level, level.par)}."
        say(
            f"{medal}.",
            scored,
            "Your best yet." * bool(improved and score.medal),
            words.advice(level, score),
        )


def _one_entry(session: LevelSession, chooser: Chooser[Any]) -> None:
    assert isinstance(session, RuleSession | PriorSession)
    level = session.level
    show = (
        partial(_show_rule, level)
        if isinstance(session, RuleSession)
        else partial(_show_prior, level, None)
    )
    chooser.describe()
    show(chooser.selection, False)
    _settle_on(chooser, level, show, session.lock_in)
    show(chooser.selection, True)
    _say_verdict(session, session.view().latest, session.view().improved)


def _show_rule(level: Level, rule: Selection[Estimator], chart: bool) -> None:
    curve = risk_curve(rule.made, level.problem, level.window)
    say_chart(plots.risk_plot(curve) if chart else None)
    say(captions.at_mean(curve, level.friendly_mean or 0))


def _show_prior(
    level: Level, ceiling: MaxRisk | None, prior: Selection[Prior], chart: bool
) -> None:
    reply = bayes_reply(prior.made, level.problem)
    say_chart(plots.reply_risk(reply) if chart else None)
    say(
        captions.reply(reply),
        f"Its risk is highest near μ = {figure(reply.reply.peak_in_view[0], 2)}.",
    )
    say_gauge(replace(reply.gauge, ceiling=ceiling) if ceiling else reply.gauge)


def _bout(session: BoutSession, chooser: Chooser[Estimator]) -> None:
    def show(rule: Selection[Estimator], chart: bool) -> None:
        board, strikes = session.board(rule), session.bout.strikes
        say_chart(plots.rule_graph(board.graph, Ink.YOU, "you guess") if chart else None)
        if board.volley and not session.is_unchanged(rule):
            say(bout_words.mended(board.volley, strikes[-1].volley.exact[2])[:-1])

    session.again()
    say(bout_words.log(session.bout))
    chooser.describe()
    while not (reveal := session.bout.reveal):
        say(f"Turn {len(session.bout.strikes) + 1} of {TURNS}.")
        _settle_on(chooser, session.level, show, session.lock_in, "faces the adversary")
        say(bout_words.struck(session.bout.strikes[-1]))
    say(bout_words.why_there(reveal))
    say_chart(plots.revealed(reveal)[0])
    if not isinstance(session, LastBoutSession):
        return _say_verdict(session, session.bout.score, session.bout.improved)
    say(f"Your ceiling is {words.maximum(reveal.strike.worst)}. Your strikes are now a prior.")
    say("Move its pairs and their weights to raise its floor towards your ceiling.")
    (priors := Chooser([session.prior_from_strikes()])).describe()
    show_prior = partial(_show_prior, session.level, reveal.strike.worst)
    show_prior(priors.selection, False)
    _settle_on(priors, session.level, show_prior, session.prove)
    return _say_verdict(session, session.view().latest, session.view().improved)


def _attack(session: AdversarySession) -> None:
    while session.phase is not Phase.MOVING_FIRST:
        target = session.target(0)
        if not target.found:
            say(f"Rule {target.number} of {RULES}: {target.name}.")
            say_chart(plots.rule_graph(target.graph, Ink.RIVAL, "it guesses"))
        say(captions.attack(target, session.phase))
        session.go_on(ask_value(GUESS, "Which μ?") if session.phase is Phase.AIMING else 0)
    say(captions.MOVE_FIRST)
    session.go_on(aim := ask_value(GUESS, "Which μ?"))
    say(f"Its rule: {session.target(aim).name}. Its risk at your μ is 0.")
    _say_verdict(session, session.view().latest, session.view().improved)
    session.go_on(0)
