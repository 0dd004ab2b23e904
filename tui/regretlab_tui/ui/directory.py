"""Every screen that opens by name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    title: str
    about: str
    address: str
    key: str | None = None
    """Its letter on the home menu, if it is listed there."""
    group: str = "Tools"


PLACES = {
    "labs": Place(
        "Labs", "A guided course, step by step", "labs.screens.menu:LabsScreen", "b", "Learn"
    ),
    "proofs": Place(
        "Proofs",
        "Write them yourself; each line is checked",
        "proofs.screens.menu:ProofsScreen",
        "f",
        "Learn",
    ),
    "map": Place(
        "Course map",
        "What you have played, understood and proved",
        "home.screens.course:MapScreen",
        "k",
        "Learn",
    ),
    "ladder": Place(
        "Ladder",
        "Out-think each rival, up to perfect",
        "play.screens.ladder:LadderScreen",
        "l",
        "Play",
    ),
    "bout": Place(
        "Quick bout",
        "Draw a rule; an adversary strikes at it",
        "duel.screens.bout:QuickBoutScreen",
        "u",
        "Play",
    ),
    "duel": Place(
        "Estimator duel",
        "A campaign against an adversary",
        "duel.screens.campaign:CampaignScreen",
        "e",
        "Play",
    ),
    "workshop": Place(
        "ETC workshop", "How long should you explore?", "workshop.screens:WorkshopScreen", "w"
    ),
    "arena": Place(
        "Arena", "Race policies over thousands of games", "arena.screens.results:ArenaScreen", "a"
    ),
    "setup": Place(
        "Set up a game", "Choose the rival, rounds and noise", "play.screens.setup:SetupScreen", "s"
    ),
    "progress": Place(
        "Progress",
        "Your mistakes over time, and your habit",
        "play.screens.progress:ProgressScreen",
        "r",
    ),
    "past_games": Place(
        "Past games",
        "Replay a debrief, or pick up a game",
        "play.screens.past_games:PastGamesScreen",
        "g",
    ),
    "glossary": Place("Glossary", "Every term and formula", "labs.screens.glossary:GlossaryScreen"),
    "sandbox": Place(
        "Duel sandbox", "Every rule, prior and model", "duel.screens.sandbox:SandboxScreen"
    ),
    "solver": Place(
        "Watch the solver",
        "Rule and prior adapt until they meet",
        "duel.screens.solver:SolverScreen",
    ),
}
