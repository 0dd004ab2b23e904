"""The line above a game: the rival, the deal, the round and the noise."""

from regretlab.bandit.session import GameView
from regretlab_tui.palette import Ink
from regretlab_tui.play.words import scoresheet
from regretlab_tui.ui.title_bar import TitleBar


class RoundBar(TitleBar):
    def show_round(self, now: GameView, deal: str = "") -> None:
        seen, badges = now.seen, [("NOT SAVED", Ink.LOSS)] * bool(now.not_saved)
        badges += scoresheet.badges("" if deal else now.event, now.practice)
        spelled_out = seen.etc_phase and not (deal or now.not_saved or now.finished)
        place = (
            f"All {seen.horizon} rounds played"
            if now.finished
            else f"Round {seen.played + 1} of {seen.horizon}"
        )
        self.show(
            f"You vs {'explore-then-commit' if spelled_out else seen.rival.TITLE}",
            f"noise σ = {seen.sigma:g}",
            badges,
            (f"{deal}   {place}".strip(), seen.played / seen.horizon),
        )
