"""The duel: its campaign, and the levels that are not bouts."""

from collections.abc import Callable
from functools import partial
from typing import Any

from regretlab.course.outline import Activity
from regretlab.duel.adversary import GUESS
from regretlab.duel.bot_bout import BotBout
from regretlab.duel.bout import BoutSession
from regretlab.duel.campaign import STAGES, Campaign, Stage, level_after
from regretlab.duel.chips import ChipsBout
from regretlab.duel.estimation_level import EstimationLevel
from regretlab.duel.level import DuelProgress, Level
from regretlab.duel.level_session import LevelSession
from regretlab.duel.quick import quick_bout
from regretlab.duel.rule_bout import RuleBout
from regretlab.duel.session import (
    AdversarySession,
    Phase,
    PriorSession,
    RuleSession,
    SeatSession,
)
from regretlab.errors import InputError, quoted
from regretlab.estimation.curves import risk_curve
from regretlab.sliders import Selection
from regretlab_tui.duel import captions, ending, plots, words
from regretlab_tui.palette import Ink
from regretlab_tui.plain import bouts, talk
from regretlab_tui.plain.bouts import Outcome
from regretlab_tui.plain.choosing import Chooser
from regretlab_tui.plain.scenes import ask_value, say_chart
from regretlab_tui.plain.talk import say
from regretlab_tui.ui.phrases import stopped
from regretlab_tui.ui.routes import Place, Route


def campaign_menu(open_any: Callable[[Route], None]) -> None:
    progress = DuelProgress()

    def entries() -> list[str]:
        campaign = Campaign(progress)
        last = [f"{ending.TITLE}: {ending.ABOUT}"] if campaign.has_ending else []
        quick = f"{Place.BOUT.title}: {Place.BOUT.about}."
        return [*(_described(stage, campaign) for stage in STAGES), quick, *last]

    def open_entry(index: int) -> None:
        if index == len(STAGES):
            play_quick_bout()
        else:
            level = Campaign(progress).next_of(STAGES[index]) if STAGES[index:] else None
            _play_on(level, progress, open_any)

    talk.menu(f"{Place.DUEL.title}.", entries, open_entry)


def _described(stage: Stage, campaign: Campaign) -> str:
    notes = [stage[0].title, *(["two rounds"] if stage[1:] else [])]
    for record in map(campaign.__getitem__, stage):
        notes += [record.medal.name.lower()] if record.medal else []
        notes += ["under way"] if record.under_way else []
        notes += [f"not being saved: {record.trouble}"] if record.trouble else []
    return f"{', '.join(notes)}."


def _play_on(
    level: Level | None, progress: DuelProgress, open_any: Callable[[Route], None]
) -> None:
    """From this level to the ending, unless the player goes back."""
    while level:
        open_any(Activity("level", level.id))
        level = level_after(level)
    campaign = Campaign(progress)
    talk.begin(ending.OPENING)
    for finding in ending.findings(campaign):
        say(finding.heading, finding.text, ending.compared(finding))
    say(ending.farewell(campaign))


def play_quick_bout() -> None:
    last = ""
    while True:
        play_level(session := quick_bout(last))
        last = session.level.id


def play_level(session: SeatSession) -> None:
    """It returns when the player asks for what comes next."""
    with session.claim():
        _play_until_done(session)


def _play_until_done(session: SeatSession) -> None:
    level = session.level
    talk.begin(
        f"{level.title}.",
        stopped(terms) if (terms := words.terms_of(level, ", ")) else "",
        level.brief,
    )
    say(*(f"{name} needs {words.needs(level, medal)}." for medal, name in words.MEDALS.items()))
    play = _one_go(session)
    while True:
        score, improved = play()
        talk.warn_if(session.view().not_saved)
        if score:
            medal, *rest = words.verdict(level, score, improved)
            say(f"{medal}.", *rest)
        if not talk.ask_for("Enter goes on; or type again, or back.", _is_again):
            return
        if isinstance(session, BoutSession | AdversarySession):
            session.again()


def _is_again(line: str) -> bool:
    if line.lower() not in ("", "again", "r"):
        raise InputError(f"{quoted(line)} is none of those")
    return bool(line)


def _one_go(session: SeatSession) -> Callable[[], Outcome]:
    match session:
        case RuleBout():
            chooser = Chooser(session.families, session.start, session)
            return partial(bouts.over_a_rule, session, chooser)
        case ChipsBout():
            return partial(bouts.over_chips, session)
        case BotBout():
            return partial(bouts.over_a_bot, session)
        case AdversarySession():
            return partial(_attack, session)
        case _:
            return partial(_one_entry, session, Chooser(session.level.families, session.start))


def _one_entry(session: RuleSession | PriorSession, chooser: Chooser[Any]) -> Outcome:
    show = partial(_show_rule if isinstance(session, RuleSession) else bouts.show_prior, session)
    chooser.describe()
    show(chooser.selection, False)
    bouts.settle_on(chooser, session.level, show, session.lock_in)
    show(chooser.selection, True)
    return session.view().latest, session.view().improved


def _show_rule(session: LevelSession[EstimationLevel], rule: Selection[Any], chart: bool) -> None:
    level = session.level
    curve = risk_curve(rule.made, level.problem, level.window)
    say_chart(plots.risk_plot(curve) if chart else None)
    say(captions.at_mean(curve, level.friendly_mean or 0))


def _attack(session: AdversarySession) -> Outcome:
    while (target := session.target(0)).phase is not Phase.MOVING_FIRST:
        if not target.tried:
            say("{}: {}.".format(*captions.attacked_rule(target)))
            say_chart(plots.rule_graph(target.graph, Ink.RIVAL, "it guesses"))
        say(captions.attack(target))
        session.go_on(ask_value(GUESS, "Which μ?") if target.phase is Phase.AIMING else 0)
    say(captions.MOVE_FIRST)
    session.go_on(aim := ask_value(GUESS, "Which μ?"))
    say("{}: {}. Its risk at your μ is 0.".format(*captions.attacked_rule(session.target(aim))))
    return session.view().latest, session.view().improved
