"""A deal of your own, matches, the tour and the daily deal."""

from typing import assert_never

from regretlab.bandit.debrief import margin_of
from regretlab.bandit.modes.match_session import MatchSession, MatchView
from regretlab.bandit.modes.onward import Play, after_deal, seated
from regretlab.bandit.modes.puzzles.own_moves import gather
from regretlab.bandit.modes.puzzles.session import PuzzleRequest
from regretlab.bandit.occasion import Occasion
from regretlab.bandit.past.history import History
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.bandit.perfect.grading import grade_if_possible
from regretlab.bandit.tour.sitting import Sitting, SittingView
from regretlab.bandit.tour.stars import MOST_STARS, Score, best_scores
from regretlab.bandit.tour.tables import TABLES, Table
from regretlab.store.streak import streak
from regretlab_tui.plain import talk
from regretlab_tui.plain.bandit import play_deal
from regretlab_tui.plain.puzzles import play_puzzles
from regretlab_tui.plain.talk import ask, say
from regretlab_tui.play.words import commentary, scoresheet, tour, verdicts
from regretlab_tui.ui.phrases import counted


def play(coming: Play) -> None:
    """Play this, and whatever follows it."""
    while True:
        match now := seated(coming, say):
            case SavedGame():
                coming = _play_game(now)
            case MatchSession():
                coming = _play_match(now)
            case Sitting():
                coming = _play_table(now)
            case MatchView():
                gradings = grade_if_possible(now.finished)
                talk.begin(verdicts.in_all(now.finished, gradings, " the match"))
                return say(f"The same match: {scoresheet.same_match_command(now.match)}")
            case SittingView():
                _say_stars(now)
                if not now.next_table:
                    return None
                ask(f"Enter plays the next table, {now.next_table.title}; or type back.")
                coming = now.next_table
            case PuzzleRequest():
                return play_puzzles(now)
            case _:
                assert_never(now)


def _play_game(session: SavedGame) -> Play:
    title = "A warm-up deal" if session.occasion is Occasion.WARM_UP else "One deal"
    talk.begin(f"{title} against {session.game.settings.policy.TITLE}.")
    play_deal(session)
    gather()
    is_warm_up = session.occasion is Occasion.WARM_UP
    ask(commentary.WARM_UP_OVER if is_warm_up else "Enter plays a new deal; or type back.")
    return after_deal(session)


def _play_table(session: Sitting) -> SittingView:
    talk.begin(f"{session.table.title}.", session.table.question, tour.goal(session.view().score))
    try:
        while True:
            talk.begin(f"Deal {session.seat.number} of {session.seat.deals}.")
            play_deal(session.deal, rules=session.seat.number == 1)
            gather()
            if isinstance(onward := session.go_on(), SittingView):
                return onward
    finally:
        session.leave()


def _say_stars(view: SittingView) -> None:
    talk.begin(f"{view.table.title}: {view.score.stars} of {MOST_STARS} stars.", tour.result(view))
    if view.seat.day:
        say(f"Today's deal is played. To share: {tour.to_share(view, streak())}")
    else:
        say(view.table.idea)
        say(f"The same table: {scoresheet.same_table_command(view.seat)}")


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


def tour_menu() -> None:
    def entries() -> list[str]:
        best = best_scores(History("tour").read_all())
        return [_table_entry(table, best.get(table.id)) for table in TABLES]

    talk.menu("The tour.", entries, lambda index: play(TABLES[index]))


def _table_entry(table: Table, best: Score | None) -> str:
    terms = f"{table.title}, {counted(table.length, 'deal')}"
    return f"{terms}, {counted(best.stars, 'star')}." if best else f"{terms}."
