"""The line above a game: the rival, the deal, the round and the noise."""

from regretlab.bandit.occasion import Occasion
from regretlab.bandit.session import GameView
from regretlab_tui.palette import Ink
from regretlab_tui.play.words import scoresheet
from regretlab_tui.ui.title_bar import TitleBar


class RoundBar(TitleBar):
    def show_round(self, now: GameView, deal: str = "", table: str = "") -> None:
        seen = now.seen
        badges = [("NOT SAVED", Ink.LOSS)] if now.not_saved else []
        badges += scoresheet.badges(Occasion.FREE_PLAY if deal else now.occasion, now.practice)
        spelled_out = seen.etc_phase and not (deal or now.not_saved or now.finished)
        rival = "explore-then-commit" if spelled_out else seen.rival.TITLE
        if now.finished:
            place = f"All {seen.horizon} rounds played"
        else:
            place = f"Round {seen.played + 1} of {seen.horizon}"
        progress = f"{deal}   {place}".strip(), seen.played / seen.horizon
        noise = "" if table and (now.finished or now.not_saved) else f"noise σ = {seen.sigma:g}"
        self.show(table or f"You vs {rival}", noise, badges, progress)
