"""`regretlab duel`: straight into the duel."""

from regretlab_tui.commands import fullscreen
from regretlab_tui.ui.routes import Place


def duel() -> None:
    """Build estimators and bandit bots against an adversary."""
    fullscreen.require_terminal("risk shrink:0.9 --n 10 --domain 0,1")
    fullscreen.run(Place.DUEL)
