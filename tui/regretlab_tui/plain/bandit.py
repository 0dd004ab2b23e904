"""One deal, a round at a time, and its result."""

import re

from regretlab import InputError
from regretlab.bandit import Debrief, estimate_regret
from regretlab.bandit.perfect.grading import grade_if_possible
from regretlab.bandit.policies import NamedPolicy
from regretlab.bandit.session import GameSession, GameView
from regretlab.bandit.settings import check_has_hints
from regretlab.bandit.tour.both_ways import both_ways
from regretlab.bandit.view import ArmView
from regretlab.notation.printing import fixed
from regretlab_tui.plain import talk
from regretlab_tui.plain.talk import ask, say
from regretlab_tui.play.words import commentary, grades, scoresheet, tour, verdicts
from regretlab_tui.ui.phrases import counted, times

_COMMANDS = {
    "1 or 2": "takes a card from that arm; 1121 takes four",
    "stay": "keeps to the arm that should pay more, for as long as it does",
    "commit 1, commit 2": "takes that arm for every round that is left",
    "cards": "reads out your cards, and what each arm may pay",
}
_AIDS = {"hint": "gives the best move", "xray": "tells the true means"}
_RULES = (
    "Each of two arms deals cards that pay a hidden mean, from 0 to 1, plus noise. "
    "You and {} each take one card a round, and win what it says. Type help for more."
)


def play_deal(session: GameSession, *, rules: bool = True) -> None:
    """Play a deal to its end, and say its result."""
    try:
        if not (now := session.view()).finished:
            seen = now.seen
            say(
                _RULES.format(seen.rival.TITLE) if rules else "",
                f"The noise is σ = {seen.sigma:g}.",
            )
            if seen.opening:
                say(tour.FREE_CARDS, "" if seen.played else tour.question(seen))
            elif session.on_mistakes:
                say("The aim is to lose little to mistakes: money does not count.")
            say(seen.rival.TITLE, commentary.rivals_move(now.race))
        while not (now := session.view()).finished:
            talk.warn_if(now.not_saved)
            with talk.forgiving():
                _turn(session, now)
    finally:
        session.leave()
    talk.warn_if(now.not_saved)
    say_result(session.game.debrief())


def _turn(session: GameSession, now: GameView) -> None:
    seen = now.seen
    if now.tip:
        say("Tip:", commentary.tip(*now.tip, line_mode=True))
    arms = " ".join(f"Arm {arm}: {arm_in_words(seen.arm(arm))}." for arm in (1, 2))
    question = f"Round {seen.played + 1} of {seen.horizon}. {arms} Which arm, 1 or 2?"
    word, rest = talk.command_in(line := ask(question, _COMMANDS | (_AIDS if session.aids else {})))
    if word == "cards":
        talk.say_all(f"Arm {arm}: {cards_in_words(seen.arm(arm))}" for arm in (1, 2))
    elif word in _AIDS and session.aids:
        _aid(session, word)
    elif word == "stay" and not rest:
        session.stay()
        _say_pulls(session.view(), seen.played)
    elif word == "commit" and rest in ("1", "2"):
        session.commit(int(rest))
    elif re.fullmatch(r"[12][12 ,]*", line):
        for digit in re.findall("[12]", line):
            session.pull(int(digit))
        _say_pulls(session.view(), seen.played)
    else:
        raise InputError("type 1 or 2, or help")


def arm_in_words(arm: ArmView) -> str:
    if arm.mean is None:
        return "no cards, pays anything from 0 to 1"
    return f"{counted(arm.pulls, 'card')}, mean {fixed(arm.mean)}, pays about {fixed(arm.expected)}"


def cards_in_words(arm: ArmView) -> str:
    low, high = map(fixed, arm.interval)
    cards = ", ".join(map(fixed, arm.rewards)) or "no cards"
    return f"{cards}. Its true mean is from {low} to {high}, nine times in ten."


def _say_pulls(now: GameView, since: int) -> None:
    seen, race = now.seen, now.race
    pulls = zip(seen.arms[since:], seen.rewards[since:], strict=True)
    say(*(f"Arm {arm} paid {fixed(reward)}." for arm, reward in pulls))
    if not now.finished and now.on_mistakes:
        say(seen.rival.TITLE, commentary.rivals_move(race))
    elif not now.finished:
        estimated = (seen, estimate_regret(seen)) if race.unknown_moves else None
        who, _ = commentary.leader(race, estimated)
        totals = ", ".join(commentary.winnings(race, estimated))
        say(seen.rival.TITLE, commentary.rivals_move(race), f"{totals}. {who}.")


def _aid(session: GameSession, word: str) -> None:
    if word == "hint":
        check_has_hints(session.game.settings)
    if not (session.game.practice or talk.confirmed("That makes this deal practice. Go on?")):
        return
    if word == "hint":
        session.ask_hint()
        say(grades.hint((now := session.view()).seen, now.hint or 0))
    else:
        session.toggle_xray()
        say(scoresheet.true_means(session.game.xray()))
        session.toggle_xray()


def say_result(debrief: Debrief, player: NamedPolicy | None = None) -> None:
    """`player` is a policy that played your side."""
    gradings, you = grade_if_possible([debrief]), player.TITLE if player else "You"
    say(scoresheet.true_means(debrief) + ".")
    if debrief.deal.opening:
        say(f"{tour.choices(gradings[0])[0]}.", tour.costs(debrief, gradings[0]))
        talk.say_all(verdicts.explained(debrief, x) for x in gradings[0].you.worth_naming[:1])
        return talk.say_all(tour.both_ways_in_words(both_ways(debrief.view_after(0))))
    if player:
        say(f"{you} pulled the worse arm {times(debrief.you.worse_pulls)}.")
    else:
        say(verdicts.in_all([debrief], gradings), scoresheet.story(debrief))
    talk.say_table(scoresheet.table(debrief, you))
    for grading in gradings:
        yours = you, *grades.cells(grading.you)
        its = debrief.settings.policy.TITLE, *grades.cells(grading.rival)
        say("Total regret is par, plus mistakes, less luck.")
        talk.say_table([("", *grades.NAMES), yours, its])
        for mistake in grading.you.worth_naming[:1]:
            say(verdicts.explained(debrief, mistake))
    return None
