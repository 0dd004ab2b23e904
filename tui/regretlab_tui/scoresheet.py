"""A debrief in words and figures, shared by the screen and the printed report."""

from regretlab.bandit import Debrief, Settings
from regretlab.bandit.debrief import Side
from regretlab.bandit.settings import rival_policy
from regretlab_tui.palette import Ink
from regretlab_tui.phrases import amount, exact, fixed

HEADINGS = ("earned", "average regret R_T", "total pseudo-regret")


def terms(settings: Settings) -> str:
    explore = rival_policy(settings).explore
    return f"{settings.horizon} rounds   σ = {settings.sigma:g}   N = {explore}"


def verdict(debrief: Debrief) -> tuple[str, str, Ink]:
    """A headline, its detail, and whose colour it takes."""
    if debrief.margin > 0:
        return "You win", f"You earned {amount(debrief.margin)} more than ETC.", Ink.YOU
    if debrief.margin < 0:
        return "ETC wins", f"It earned {amount(debrief.margin)} more than you.", Ink.RIVAL
    return "A tie", "You both earned the same.", Ink.TEXT


def true_means(debrief: Debrief) -> str:
    first, second = (
        f"arm {arm} = {mean:.3f}{' (better)' if arm == debrief.better_arm else ''}"
        for arm, mean in enumerate(debrief.means, 1)
    )
    return f"◆ True means: {first}, {second}; gap Δ = {debrief.gap:.3f}"


def rows(debrief: Debrief) -> list[tuple[Ink, str, tuple[str, str, str]]]:
    """(colour, label, one cell under each heading)."""
    average, total = debrief.etc_expected_average_regret, debrief.etc_expected_total_regret
    return [
        (Ink.YOU, "● You", _cells(debrief.you)),
        (Ink.RIVAL, "▲ ETC", _cells(debrief.rival)),
        (Ink.MUTED, "  ETC expected on this gap", ("", fixed(average, 3), fixed(total))),
    ]


def _cells(side: Side) -> tuple[str, str, str]:
    return fixed(side.total_reward), fixed(side.average_regret, 3), fixed(side.total_pseudo_regret)


def same_deal_command(debrief: Debrief) -> str:
    settings, default = debrief.settings, Settings()
    words = [f"regretlab play --seed {debrief.seed}"]
    if settings.horizon != default.horizon:
        words.append(f"--horizon {settings.horizon}")
    if settings.sigma != default.sigma:
        words.append(f"--sigma {exact(settings.sigma)}")
    if settings.rival != default.rival:
        words.append(f"--rival {settings.rival}")
    if settings.means:
        words.append(f"--means {','.join(map(exact, settings.means))}")
    return " ".join(words)
