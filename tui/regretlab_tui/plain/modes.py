"""A deal of your own, matches, the daily deal and the ladder."""

from typing import assert_never

from regretlab.bandit.debrief import margin_of
from regretlab.bandit.modes.climb import climb_around
from regretlab.bandit.modes.daily import DailyResult
from regretlab.bandit.modes.ladder import EVENTS, RUNGS, Attempt, Ladder, Rung
from regretlab.bandit.modes.match_session import MatchSession, MatchView
from regretlab.bandit.modes.onward import AfterDeal, Play, after_deal
from regretlab.bandit.modes.puzzles.own_moves import gather
from regretlab.bandit.modes.puzzles.session import PuzzleRequest
from regretlab.bandit.occasion import Occasion
from regretlab.bandit.past.history import History
from regretlab.bandit.past.saved_game import SavedGame, enter
from regretlab.bandit.perfect.grading import grade_if_possible
from regretlab_tui.plain import talk
from regretlab_tui.plain.bandit import play_deal
from regretlab_tui.plain.puzzles import play_puzzles
from regretlab_tui.plain.talk import ask, say
from regretlab_tui.play.words import commentary, daily, ladder, scoresheet, verdicts
from regretlab_tui.ui.phrases import counted, sentence


def play(now: Play) -> None:
    """Play this, and whatever follows it."""
    while True:
        match now:
            case SavedGame():
                now = _play_game(now)
            case MatchSession():
                now = _play_match(now)
            case Rung():
                say(*now.settings.policy.ABOUT, ladder.goal(now))
                now = enter(now.new_game(), say)
            case MatchView():
                gradings = grade_if_possible(now.finished)
                talk.begin(verdicts.in_all(now.finished, gradings, " the match"))
                return say(f"The same match: {scoresheet.same_match_command(now.match)}")
            case DailyResult():
                heading, _, tally = daily.to_share(now)
                return talk.begin(f"Today's deal is played. To share: {heading}: {tally}")
            case Attempt():
                _say_score(now)
                return say(f"{ladder.outcome(now)}.")
            case PuzzleRequest():
                return play_puzzles(now)
            case _:
                assert_never(now)


def _play_game(session: SavedGame) -> AfterDeal:
    title = "A warm-up deal" if session.occasion is Occasion.WARM_UP else "One deal"
    talk.begin(f"{title} against {session.game.settings.policy.TITLE}.")
    play_deal(session)
    gather()
    match onward := after_deal(session):
        case MatchSession():
            ask(commentary.WARM_UP_OVER)
        case SavedGame(on_mistakes=True):
            _say_score(attempt := climb_around(onward.game, finished=False).attempt)
            ask(ladder.onward(attempt))
        case SavedGame():
            ask("Enter plays a new deal; or type back.")
    return onward


def _say_score(attempt: Attempt) -> None:
    heading, yours, its = ladder.mistakes(attempt)
    say(sentence(ladder.standing(attempt)), f"{heading} {yours}, {its}" if attempt.results else "")


def _play_match(session: MatchSession) -> MatchView:
    deals, rival = session.match.deals, session.match.settings.policy.TITLE
    try:
        while not (view := session.view()).over:
            talk.begin(f"Deal {view.deal_number} of {deals}. The most money in all wins.")
            play_deal(session.deal, rules=not view.finished)
            session.go_on()
            gather()
            if not (view := session.view()).over:
                who, _ = commentary.by_margin(margin_of(view.finished), rival)
                say(f"Match: {who}.")
    finally:
        session.leave()
    return view


def ladder_menu() -> None:
    def entries() -> list[str]:
        return list(map(_rung_entry, RUNGS, Ladder(History(EVENTS).read_all()).won))

    talk.menu("The ladder.", entries, lambda index: play(RUNGS[index]))


def _rung_entry(rung: Rung, won: bool) -> str:
    terms = f"{rung.settings.policy.TITLE}, {counted(rung.games, 'deal')}"
    return f"{terms}, won." if won else f"{terms}."
