"""What line mode opens for each session or place. It is imported only then."""

from pkgutil import resolve_name

PLACES = {
    "labs": "labs:labs_menu",
    "proofs": "proofs:proofs_menu",
    "map": "home:say_map",
    "ladder": "bandit:ladder_menu",
    "bout": "duel:play_quick_bout",
    "duel": "duel:campaign_menu",
    "arena": "arena:watch",
}
# By the name of what each one takes, or of a class that it derives from.
_SESSIONS = {
    "SavedGame": "bandit:play_game",
    "GameSession": "bandit:play_deal",
    "MatchSession": "bandit:play_match",
    "Rung": "bandit:play_rung",
    "DailyResult": "bandit:say_daily",
    "PuzzleRequest": "puzzles:play_puzzles",
    "LevelSession": "duel:play_level",
    "LabSession": "labs:take_lab",
    "SecondTries": "labs:take_second_tries",
    "ProofSession": "proofs:write_proof",
    "Joining": "classroom:join",
    "Overview": "classroom:debrief",
    "Contest": "arena:watch",
}


def open_any(target: object) -> None:
    if isinstance(target, str):
        resolve_name(f"regretlab_tui.plain.{PLACES[target]}")()
    else:
        kind = next(one.__name__ for one in type(target).__mro__ if one.__name__ in _SESSIONS)
        resolve_name(f"regretlab_tui.plain.{_SESSIONS[kind]}")(target)
