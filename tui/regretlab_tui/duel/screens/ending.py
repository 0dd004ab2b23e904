"""The screen after the campaign's last level."""

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.bandit import Game
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.duel.campaign import LEVELS, MOST_STARS, Campaign
from regretlab_tui.duel import ending
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.title_bar import TitleBar

_LONGEST_BAR = 50
_INKS = Ink.SAND, Ink.YOU


def _bars(finding: ending.Finding) -> list[Row]:
    if not finding.yours:
        return [[(f"  {ending.compared(finding)}", Ink.TEXT)]]
    amounts = finding.beside, finding.yours
    rows: list[Row] = []
    for amount, ink in zip(amounts, _INKS, strict=True):
        bar = "━" * round(_LONGEST_BAR * amount.value / max(other.value for other in amounts))
        rows.append([(f"  {amount.name:<15}", Ink.TEXT), (f"{bar} {amount.text}".lstrip(), ink)])
    return rows


class EndingScreen(Page):
    TOPIC = "duel/duel"
    DEFAULT_CLASSES = "column"
    BINDINGS = [
        Binding("enter", "back", "The levels"),
        Binding("p", "play", "Play against your bot"),
    ]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign

    def compose_page(self) -> ComposeResult:
        campaign, page = self._campaign, Caption()
        rows: list[Row] = [[], [(ending.OPENING, Ink.TEXT)]]
        for finding in ending.findings(campaign):
            rows += [[], [(finding.heading, Ink.TEXT.bold)], [(finding.text, Ink.MUTED)]]
            rows += _bars(finding)
        stars = "".join(campaign[level].medal.stars for level in LEVELS)
        rows += [[], [(stars, Ink.LIME)], [(ending.farewell(campaign), Ink.TEXT)]]
        if bot := campaign.your_bot:
            rows.append([(f"Press p to play against {ending.rival(bot)}.", Ink.YOU)])
        page.show(*rows)
        yield from (TitleBar("The duel is over", f"{campaign.stars} of {MOST_STARS} stars"), page)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "play" or self._campaign.against_your_bot is not None

    def action_play(self) -> None:
        if bot := self._campaign.your_bot:
            self.visit(SavedGame(Game(self._campaign.against_your_bot)))
            self.app.notify(f"Your rival is {ending.rival(bot)}.")
