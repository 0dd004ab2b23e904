"""The duel's menu of levels, with keys for a quick bout, the sandbox and the solver."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from regretlab.course.outline import Activity
from regretlab.duel import bot_levels
from regretlab.duel.bot_bout import BotBout
from regretlab.duel.by_hand import HandBout
from regretlab.duel.campaign import CHAPTERS, MOST_STARS, STAGES, Campaign, Stage, level_after
from regretlab.duel.chips import ChipsBout
from regretlab.duel.level import DuelProgress, Level
from regretlab.duel.rule_bout import LastBout
from regretlab.duel.session import (
    AdversarySession,
    PriorSession,
    RuleSession,
    SeatSession,
    open_level,
)
from regretlab.store import joined
from regretlab_tui.duel import ending, words
from regretlab_tui.duel.screens.adversary import AdversaryScreen
from regretlab_tui.duel.screens.bot import BotScreen
from regretlab_tui.duel.screens.by_hand import GuessScreen, HandBoutScreen
from regretlab_tui.duel.screens.chips import ChipsScreen
from regretlab_tui.duel.screens.ending import EndingScreen
from regretlab_tui.duel.screens.level import DuelPage, PriorScreen, StatisticianScreen
from regretlab_tui.duel.screens.rule_bout import LastBoutScreen, RuleBoutScreen
from regretlab_tui.ui.menu import NumberedMenu
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.routes import Place
from regretlab_tui.ui.title_bar import TitleBar

_CHAPTER_AT = {stages[0]: name for name, stages in CHAPTERS.items()}


def screen_for_level(session: SeatSession, go_on: Callable[[], object] | None = None) -> Page:
    match session:
        case RuleSession():
            return StatisticianScreen(session, go_on)
        case PriorSession():
            return PriorScreen(session, go_on)
        case AdversarySession():
            return AdversaryScreen(session, go_on)
        case ChipsBout():
            return ChipsScreen(session, go_on)
        case BotBout():
            return BotScreen(session, go_on)
        case HandBout():
            return (GuessScreen if session.is_guessing else HandBoutScreen)(session, go_on)
        case LastBout():
            return LastBoutScreen(session, go_on)
        case _:
            return RuleBoutScreen(session, go_on)


class CampaignScreen(DuelPage):
    TOPIC = "duel/duel"
    CROWDED = True
    DEFAULT_CLASSES = "column"
    BINDINGS = [
        Binding("enter", "open", "Play"),
        Binding("u", "visit('BOUT')", "Quick bout"),
        Binding("s", "visit('SANDBOX')", "Sandbox"),
        Binding("w", "visit('SOLVER')", "Watch the solver"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._progress = DuelProgress()
        self._title_bar, self._menu = TitleBar(), NumberedMenu()
        self._about = Static(id="about", markup=False)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._menu, self._about)

    def first_level(self) -> Level:
        return self._campaign.next_of()

    def on_screen_resume(self) -> None:
        self._campaign = campaign = Campaign(self._progress)
        self._title_bar.show(Place.DUEL.title, f"{campaign.stars} of {MOST_STARS} stars")
        rows = [_row(number, stage, campaign) for number, stage in enumerate(STAGES, 1)]
        if campaign.has_ending:
            rows.append(Option(Content.assemble(f"{len(rows) + 1:>15}  ", (ending.TITLE, "bold"))))
        place = self._menu.highlighted
        self._menu.fill(rows, _place_of(self.first_level()) if place is None else place)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        level = self._level_at(message.option_index)
        if level and (trouble := self._campaign[level].trouble):
            self._about.update(f"✗ Progress on this level is not being saved. {trouble}")
        else:
            self._about.update(level.brief if level else ending.ABOUT)

    def _level_at(self, index: int) -> Level | None:
        return self._campaign.next_of(STAGES[index]) if index < len(STAGES) else None

    def action_visit(self, place: str) -> None:
        self.visit(Place[place])

    def action_open(self) -> None:
        self.visit(partial(self._screen, self._level_at(self._menu.highlighted or 0)))

    def _screen(self, level: Level | None) -> Page:
        if level is None:
            return EndingScreen(Campaign(self._progress))
        self._menu.highlighted = _place_of(level)
        if f"level/{level.id}" in joined.assigned():
            return self.screen_for(Activity("level", level.id))
        return screen_for_level(open_level(level, self._progress), partial(self._go_on, level))

    def _go_on(self, level: Level) -> None:
        self.give_way_to(partial(self._screen, level_after(level)))


class BotCampaignScreen(CampaignScreen):
    """The same menu, open at the bandit's levels."""

    def first_level(self) -> Level:
        return self._campaign.next_of(bot_levels.LEVELS)


def _place_of(level: Level) -> int:
    return next(index for index, stage in enumerate(STAGES) if level in stage)


def _row(number: int, stage: Stage, campaign: Campaign) -> Option:
    records = [campaign[level] for level in stage]
    stars = " ".join(record.medal.stars for record in records)
    notes = ["two rounds"] if stage[1:] else []
    if (best := records[0].best) and best.medal and not stage[1:]:
        notes.append(f"best {words.result(stage[0], best)}")
    if any(record.under_way for record in records):
        notes.append("under way")
    chapter, title = f"{_CHAPTER_AT.get(stage, ''):<13}", f"{stage[0].title:<24}"
    return Option(
        Content.assemble(
            (chapter, "italic"), f"{number:>2}  ", (title, "bold"), f"{stars:<9}{', '.join(notes)}"
        )
    )
