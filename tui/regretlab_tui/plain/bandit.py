"""Deals, matches, the daily deal and the ladder."""

import re
from dataclasses import replace

from regretlab import InputError
from regretlab.bandit import Debrief, Game, estimate_regret, grade
from regretlab.bandit.modes.climb import climb_around
from regretlab.bandit.modes.daily import DailyResult
from regretlab.bandit.modes.first_deal import FIRST
from regretlab.bandit.modes.ladder import EVENTS, RUNGS, Ladder, Rung, rung_of
from regretlab.bandit.modes.match import margin_of
from regretlab.bandit.modes.match_session import MatchSession
from regretlab.bandit.modes.puzzles.own_moves import gather
from regretlab.bandit.past.history import History
from regretlab.bandit.past.saved_game import SavedGame, enter
from regretlab.bandit.session import GameSession, GameView
from regretlab.bandit.settings import why_ungraded
from regretlab.bandit.view import ArmView
from regretlab.notation.printing import fixed
from regretlab.store.streak import DAILY
from regretlab_tui.plain import talk
from regretlab_tui.plain.talk import ask, say
from regretlab_tui.play.words import commentary, grades, ladder, scoresheet, verdicts
from regretlab_tui.ui.phrases import counted, times

_COMMANDS = {
    "1 or 2": "takes a card from that arm; 1121 takes four",
    "commit 1, commit 2": "takes that arm for every round that is left",
    "cards": "reads out your cards, and what each arm may pay",
}
_AIDS = {"hint": "gives the best move", "xray": "tells the true means"}
_RULES = (
    "Each of two arms is a row of cards that pay a hidden mean, from 0 to 1, plus noise. "
    "You and {} each take one card a round. Cards that you both hold cancel, so the rest, "
    "your own and its own, decide who wins. Type help for more."
)


def play_deal(session: GameSession, *, rules: bool = True) -> None:
    """To its end, and its result."""
    try:
        if not (now := session.view()).finished:
            seen = now.seen
            say(_RULES.format(seen.rival.TITLE) * rules, f"The noise is σ = {seen.sigma:g}.")
            say(
                "The aim is to lose little to mistakes: money does not count." * session.on_mistakes
            )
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
    elif word == "commit" and rest in ("1", "2"):
        session.toggle_commit()
        session.pull(int(rest))
    elif re.fullmatch(r"[12][12 ,]*", line):
        for digit in re.findall("[12]", line):
            session.pull(int(digit))
        _say_pulls(session.view(), seen.played)
    else:
        raise InputError("type 1 or 2, or help")


def arm_in_words(arm: ArmView) -> str:
    if arm.mean is None:
        return "no cards"
    return f"{counted(arm.pulls, 'card')}, mean {fixed(arm.mean)}"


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
        who, _, why = commentary.leader(race, estimated, "")
        say(seen.rival.TITLE, commentary.rivals_move(race), f"{who}: {why}")


def _aid(session: GameSession, word: str) -> None:
    if not (session.game.practice or talk.confirmed("That makes this deal practice. Go on?")):
        return
    (session.ask_hint if word == "hint" else session.toggle_xray)()
    session.confirm()
    if word == "hint":
        say(grades.hint((now := session.view()).seen, now.hint or 0))
    else:
        say(scoresheet.true_means(session.game.xray()))
        session.toggle_xray()


def say_result(debrief: Debrief, you: str = "You") -> None:
    gradings = [] if why_ungraded(debrief.settings) else grade([debrief])
    say(scoresheet.true_means(debrief) + ".")
    if you == "You":
        say(verdicts.in_all([debrief], gradings), scoresheet.story(debrief))
    else:
        say(f"{you} pulled the worse arm {times(debrief.you.worse_pulls)}.")
    rows = [(label.replace("You", you), *cells) for _, label, cells in scoresheet.rows(debrief)]
    talk.say_table([("", *scoresheet.HEADINGS), *rows])
    for grading in gradings:
        sides = (you, grading.you), (debrief.settings.policy.TITLE, grading.rival)
        say("Total regret is par, plus mistakes, less luck.")
        talk.say_table([("", *grades.HEADINGS), *((who, *grades.cells(one)) for who, one in sides)])
        for mistake in grading.you.costliest[:1]:
            say(verdicts.explained(debrief, mistake))


def play_game(session: SavedGame) -> None:
    """And whatever follows it."""
    while True:
        game = session.game
        title = "A warm-up deal" if game.event == FIRST else "One deal"
        talk.begin(f"{title} against {game.settings.policy.TITLE}.")
        play_deal(session)
        gather()
        if game.event.startswith(DAILY):
            return say_daily(DailyResult.of(game))
        if game.event == FIRST:
            ask("That was the warm-up. Enter starts your first match.")
            return play_match(MatchSession())
        if not rung_of(game.event):
            ask("Enter plays a new deal; or type back.")
            session = SavedGame(Game(replace(game.settings, seed=None)))
            continue
        climb = climb_around(game, True)
        say(ladder.score_line(climb.attempt))
        if not isinstance(onward := climb.onward, Game):
            return say(ladder.outcome(onward)[0][0].strip() + ".")
        ask(f"Enter plays deal {len(climb.attempt.results) + 1}.")
        session = SavedGame(onward)


def play_match(session: MatchSession) -> None:
    match, rival = session.match, session.match.settings.policy.TITLE
    try:
        while not (view := session.view()).over:
            talk.begin(
                f"Deal {len(view.finished) + 1} of {match.deals}. The most money in all wins."
            )
            play_deal(session.deal, rules=not view.finished)
            session.go_on()
            gather()
            if not (view := session.view()).over:
                say(f"Match: {commentary.by_margin(margin_of(view.finished), rival)[0]}.")
    finally:
        session.leave()
    gradings = [] if why_ungraded(match.settings) else grade(view.finished)
    talk.begin(verdicts.in_all(view.finished, gradings, " the match"))
    say(f"The same match: {scoresheet.same_match_command(match)}")


def say_daily(result: DailyResult) -> None:
    heading, _, tally = result.share
    talk.begin(f"Today's deal is played. To share: {heading}: {tally}")


def play_rung(rung: Rung) -> None:
    say(*rung.settings.policy.ABOUT, ladder.goal(rung))
    play_game(enter(rung.new_game(), say))


def ladder_menu() -> None:
    def entries() -> list[str]:
        list((history := History(EVENTS)).read())
        return [
            f"{one.settings.policy.TITLE}, {counted(one.games, 'deal')}{', won' * won}."
            for one, won in zip(RUNGS, Ladder(history.counted).won, strict=True)
        ]

    talk.menu("The ladder.", entries, lambda index: play_rung(RUNGS[index]))
