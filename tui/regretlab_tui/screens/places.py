"""The screens that the home menu and Ctrl+P lead to. Each is imported when first opened."""

from dataclasses import dataclass
from pkgutil import resolve_name

from regretlab_tui.screens.page import Page


@dataclass(frozen=True)
class Place:
    title: str
    about: str
    address: str
    key: str | None = None
    """Its letter on the home menu, if it is listed there."""

    def screen(self) -> Page:
        page: Page = resolve_name(f"regretlab_tui.screens.{self.address}")()
        return page


PLACES = {
    "setup": Place(
        "Set up a game", "Choose the rounds, the noise and the deal", "setup:SetupScreen", "s"
    ),
    "past_games": Place(
        "Past games", "Replay a debrief, or pick up a game", "past_games:PastGamesScreen", "g"
    ),
    "duel": Place(
        "Estimator duel", "Pick a rule; an adversary picks μ", "duel.campaign:CampaignScreen", "d"
    ),
    "sandbox": Place("Duel sandbox", "Every rule, prior and model", "duel.sandbox:SandboxScreen"),
    "solver": Place(
        "Watch the solver", "Rule and prior adapt until they meet", "duel.solver:SolverScreen"
    ),
}
