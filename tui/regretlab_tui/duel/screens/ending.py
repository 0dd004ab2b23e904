"""The screen after the campaign's last level."""

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.bandit import Game
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.duel.campaign import LEVELS, MOST_STARS, Campaign, Record
from regretlab_tui.duel import ending
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.title_bar import TitleBar

_LONGEST_BAR = 50
_INKS = Ink.SAND, Ink.YOU


def _bars(records: dict[str, Record]) -> list[Row]:
    values = [(record.best.value or 0) if record.best else 0 for record in records.values()]
    rows: list[Row] = []
    for (name, record), value, ink in zip(records.items(), values, _INKS, strict=True):
        bar = "━" * round(_LONGEST_BAR * value / max(*values, 1e-9))
        rows.append([(f"  {name:<12}", Ink.TEXT), (f"{bar} {ending.amount(record)}".lstrip(), ink)])
    return rows


class EndingScreen(Page):
    TOPIC = "duel/duel"
    DEFAULT_CLASSES = "column"
    BINDINGS = [Binding("enter", "back", "The levels"), Binding("p", "play", "Play your own bot")]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign

    def compose_page(self) -> ComposeResult:
        campaign, page = self._campaign, Caption()
        rows: list[Row] = [[], [(ending.OPENING, Ink.TEXT)]]
        for finding in ending.findings(campaign):
            rows += [[], [(finding.heading, Ink.TEXT.bold)], [(finding.text, Ink.MUTED)]]
            rows += _bars(finding.records)
        stars = "".join(campaign[level].medal.stars for level in LEVELS)
        page.show(*rows, [], [(stars, Ink.LIME)], [(ending.farewell(campaign), Ink.TEXT)])
        yield from (TitleBar("The duel is over", f"{campaign.stars} of {MOST_STARS} stars"), page)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "play" or self._campaign.against_your_bot is not None

    def action_play(self) -> None:
        self.visit(SavedGame(Game(self._campaign.against_your_bot)))
