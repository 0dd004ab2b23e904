"""The estimator duel, in each of its seats."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from regretlab.duel.adversary import GUESS
from regretlab.duel.bout import TURNS, BoutSession, LastBoutSession
from regretlab.duel.campaign import LEVELS
from regretlab.duel.level import DuelProgress, Level, Score
from regretlab.duel.level_session import LevelSession
from regretlab.duel.quick import quick_bout
from regretlab.duel.session import (
    AdversarySession,
    Phase,
    PriorSession,
    RuleSession,
    SeatSession,
    open_level,
)
from regretlab.estimation.curves import bayes_reply, risk_curve
from regretlab.estimation.estimators import Estimator
from regretlab.notation.printing import figure
from regretlab.sliders import Selection
from regretlab_tui.duel import bout_words, captions, plots, words
from regretlab_tui.palette import Ink
from regretlab_tui.plain import talk
from regretlab_tui.plain.choosing import Chooser
from regretlab_tui.plain.scenes import ask_value, say_chart, say_gauge
from regretlab_tui.plain.talk import ask, say
from regretlab_tui.ui.routes import Place

_Made = TypeVar("_Made")
_COMMANDS = {
    "hint": "gives a hint",
    "chart": "reads the chart as a table",
    "repeat": "lists the controls",
}
_Outcome = tuple[Score | None, bool]
"""A go's score, and whether it is the best yet."""


def campaign_menu() -> None:
    progress = DuelProgress()

    def entry(level: Level) -> str:
        best = None
        with talk.forgiving():
            best = progress.best(level)
        return f"{level.title}{f', {best.medal.name.lower()}' if best and best.medal else ''}."

    def entries() -> list[str]:
        return [*map(entry, LEVELS), f"{Place.BOUT.title}: {Place.BOUT.about}."]

    def open_entry(index: int) -> None:
        if index < len(LEVELS):
            play_level(open_level(LEVELS[index], progress))
        else:
            play_quick_bout()

    talk.menu("The estimator duel.", entries, open_entry)


def play_quick_bout() -> None:
    play_level(quick_bout())


def play_level(session: SeatSession) -> None:
    level = session.level
    talk.begin(f"{level.title}. {words.terms(level.problem, ', ')}. {level.brief}")
    say(*(f"{name} needs {words.needs(level, medal)}." for medal, name in words.MEDALS.items()))
    if isinstance(session, BoutSession):
        play = partial(_bout, session, Chooser(session.families, session.start, session))
    elif isinstance(session, AdversarySession):
        play = partial(_attack, session)
    else:
        play = partial(_one_entry, session, Chooser(level.families, session.start))
    while True:
        score, improved = play()
        talk.warn_if(session.view().not_saved)
        if score:
            medal, *rest = words.verdict(level, score, improved)
            say(f"{medal}.", *rest)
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


def _one_entry(session: RuleSession | PriorSession, chooser: Chooser[Any]) -> _Outcome:
    show = partial(_show_rule if isinstance(session, RuleSession) else _show_prior, session)
    chooser.describe()
    show(chooser.selection, False)
    _settle_on(chooser, session.level, show, session.lock_in)
    show(chooser.selection, True)
    return session.view().latest, session.view().improved


def _show_rule(session: LevelSession, rule: Selection[Any], chart: bool) -> None:
    level = session.level
    curve = risk_curve(rule.made, level.problem, level.window)
    say_chart(plots.risk_plot(curve) if chart else None)
    say(captions.at_mean(curve, level.friendly_mean or 0))


def _show_prior(session: LevelSession, prior: Selection[Any], chart: bool) -> None:
    reply = bayes_reply(prior.made, session.level.problem)
    say_chart(plots.reply_risk(reply) if chart else None)
    peak, _ = reply.reply.peak_in_view
    say(captions.reply(reply), f"Its risk is highest near μ = {figure(peak, 2)}.")
    say_gauge(session.gauge(reply) if isinstance(session, LastBoutSession) else reply.gauge)


def _bout(session: BoutSession, chooser: Chooser[Estimator]) -> _Outcome:
    def show(rule: Selection[Estimator], chart: bool) -> None:
        board = session.board(rule)
        say_chart(plots.rule_graph(board.graph, Ink.YOU, "you guess") if chart else None)
        if board.volley and board.was is not None:
            say(bout_words.mended(board.volley, board.was))

    session.again()
    say(bout_words.RULES)
    chooser.describe()
    while not (reveal := session.bout.reveal):
        say(f"Turn {len(session.bout.strikes) + 1} of {TURNS}.")
        _settle_on(chooser, session.level, show, session.lock_in, "faces the adversary")
        strike = session.bout.strikes[-1]
        say(bout_words.struck(strike), bout_words.why_it_hurt(strike))
    say(bout_words.why_there(reveal))
    say_chart(plots.revealed(reveal)[0])
    if not isinstance(session, LastBoutSession):
        return session.bout.score, session.bout.improved
    say(f"Your ceiling is {words.maximum(reveal.strike.worst)}. Your strikes are now a prior.")
    say("Move its pairs and their weights to raise its floor towards your ceiling.")
    (priors := Chooser([session.prior_from_strikes()])).describe()
    _show_prior(session, priors.selection, False)
    _settle_on(priors, session.level, partial(_show_prior, session), session.prove)
    return session.view().latest, session.view().improved


def _attack(session: AdversarySession) -> _Outcome:
    while (target := session.target(0)).phase is not Phase.MOVING_FIRST:
        if not target.tried:
            say("{}: {}.".format(*captions.attacked_rule(target)))
            say_chart(plots.rule_graph(target.graph, Ink.RIVAL, "it guesses"))
        say(captions.attack(target))
        session.go_on(ask_value(GUESS, "Which μ?") if target.phase is Phase.AIMING else 0)
    say(captions.MOVE_FIRST)
    session.go_on(aim := ask_value(GUESS, "Which μ?"))
    say("{}: {}. Its risk at your μ is 0.".format(*captions.attacked_rule(session.target(aim))))
    session.go_on(0)
    return session.view().latest, session.view().improved
