"""Puzzles."""

from regretlab.bandit.modes.puzzles.session import (
    MISSES,
    Next,
    PuzzleRequest,
    PuzzleSession,
    PuzzleView,
)
from regretlab.bandit.modes.puzzles.solution import arms_of, solve
from regretlab_tui.plain import talk
from regretlab_tui.plain.bandit import arm_in_words, cards_in_words
from regretlab_tui.plain.talk import ask, say
from regretlab_tui.play.words import puzzles as words

_COMMANDS = {"1 or 2": "answers", "cards": "reads out the cards, and what each arm may pay"}


def play_puzzles(request: PuzzleRequest) -> None:
    session = PuzzleSession(request.seed)
    say("Each arm's true mean is anywhere from 0 to 1. The third miss ends the run.")
    while True:
        session.answer(_answer_to(session.view()))
        view = session.view()
        talk.warn_if(view.not_saved)
        say(
            "Right." if view.right else "A miss.", words.reason(view.position, solve(view.position))
        )
        say(words.afterwards(view, view.earlier_best if view.over else None))
        if view.next is Next.NEW_RUN:
            ask("Enter starts a new run; or type back.")
        session.go_on()


def _answer_to(view: PuzzleView) -> int:
    arms = list(enumerate(arms_of(view.position), 1))
    score = f"Puzzle {len(view.rights) + 1}: score {view.score}, {view.misses} of {MISSES} misses."
    talk.begin("" if view.own else score, words.setting(view), words.terms(view.position))
    talk.say_all(f"Arm {number}: {arm_in_words(arm)}." for number, arm in arms)
    while (line := ask("Which arm now, 1 or 2?", _COMMANDS)) not in ("1", "2"):
        if line.lower() == "cards":
            talk.say_all(f"Arm {number}: {cards_in_words(arm)}" for number, arm in arms)
    return int(line)
