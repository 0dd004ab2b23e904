"""What is said in a bout over a bot, in plain words. The terms come at its end."""

from typing import assert_never

from regretlab.bandit.theory.lead import Lead
from regretlab.duel.bot import Fault, Leg, Loss, worst_loss
from regretlab.duel.bot_bout import BotBout, GapStrike, Results
from regretlab.notation.printing import figure, fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.phrases import counted, share

RULES = "Your loss is what the bot earns short of the better arm. The lowest counts."
HUNTING = "The adversary tries each gap between the arms…"
WALKS = (
    "Each line is one game. It climbs when arm 1 pays more than arm 2, and falls when it pays less."
)
PICKS = (
    "the adversary picks the gap: how much better arm 1 is. Your bot is not even told which "
    "is better."
)


def terms(leg: Leg, between: str = "   ") -> str:
    return f"{leg.horizon:,} pulls{between}{kind(leg)}"


def kind(leg: Leg) -> str:
    return " and ".join(slider.name for slider in leg.sliders) + (
        "" if leg.sliders[1:] else " alone"
    )


def plan(bot: Lead, leg: Leg) -> str:
    at_wall = f"after {counted(bot.explore, 'pair')}"
    at_bar = f"once an arm leads by {figure(bot.lead)}"
    when = [text for text, handle in ((at_bar, leg.bar), (at_wall, leg.wall)) if handle]
    return f"Your bot keeps the leader {', or '.join(when)}."


def opening(bot: Lead, leg: Leg) -> Row:
    return [(f"{plan(bot, leg)} ", Ink.TEXT), (f"Press Enter, and {PICKS}", Ink.YOU)]


def wrong_games(loss: Loss) -> int:
    """Out of 100."""
    return round(100 * loss.wrong)


def struck(strike: GapStrike) -> str:
    gap = strike.games.gap
    picked = "the widest gap, 1" if gap == 1 else f"a gap of {fixed(gap)}"
    return f"It strikes with {picked}: your bot loses {figure(strike.loss.total, 3)}."


def why_it_hurt(strike: GapStrike) -> str:
    wrong = f"{wrong_games(strike.loss)} games in 100 keep the worse arm"
    wasted = f"its tests waste {figure(strike.loss.pairs, 2)} pulls on the worse arm"
    if strike.share > 0.995:
        return "No setting does much better."
    match strike.fault:
        case Fault.EARLY_WALL:
            return f"The race is often still close when the wall ends it, so {wrong}."
        case Fault.LATE_WALL:
            return f"Arm 1 is soon plainly ahead, yet the bot must go on to the wall: {wasted}."
        case Fault.LOW_BAR:
            return f"A lucky streak is enough to reach the bar, so {wrong}."
        case Fault.HIGH_BAR:
            return f"Arm 1 is often well ahead long before it reaches the bar: {wasted}."
        case _:
            assert_never(strike.fault)


def split(loss: Loss) -> str:
    testing, keeping = fixed(loss.testing, 1), fixed(loss.keeping, 1)
    return f"Of that, {testing} goes on tests, and {keeping} on keeping the worse arm."


def mended(now: Loss, strike: GapStrike) -> Row:
    """How a changed bot would fare against the last strike."""
    was = strike.loss.total
    return [
        ("At this gap your bot would now lose ", Ink.TEXT),
        (figure(now.total, 3), Ink.GAIN.bold if now.total < was else Ink.LOSS.bold),
        (f", not {figure(was, 3)}. But the adversary may move. ", Ink.TEXT),
    ]


def leg_result(session: BotBout) -> str:
    best = session.bout.strikes[session.bout.best or 0]
    least = figure(worst_loss(session.leg.best_bot), 3)
    coming = session.level.legs[session.leg_index + 1]
    return (
        f"The best {kind(session.leg)} loses {least}, so you score {share(best.share)}. "
        f"Next: {coming.horizon:,} pulls, {kind(coming)}."
    )


def by_horizon(results: Results) -> list[str]:
    """The chart of slopes, for line mode."""
    walls, bars = results.walls, results.bars
    losses = zip(walls.horizons, walls.losses_a_round, bars.losses_a_round, strict=True)
    return [
        f"In {horizon:,} pulls your wall loses {figure(wall, 3)} a pull, "
        f"and your bar {figure(bar, 3)}."
        for horizon, wall, bar in losses
    ]


def moral(results: Results, best_wall: Lead) -> str:
    """The sentence under the reveal."""
    walls, bars = results.walls, results.bars
    if walls.strikes and bars.strikes:
        return (
            f"Each time the game grows fourfold, your walls' worst loss a pull shrinks to "
            f"{4**walls.slope:.0%} of what it was, and your bars' to {4**bars.slope:.0%}. On these "
            f"log scales, those are slopes of {fixed(walls.slope)} and {fixed(bars.slope)}."
        )
    if walls.strikes:
        return (
            "An early wall has a hump, where close races are called wrongly. A late one has a "
            "ramp, where plain races waste tests. Pressing one down lifts the other."
        )
    yours, least = worst_loss(bars.strikes[0].bot), worst_loss(best_wall)
    both = (
        f"At worst your bot loses {figure(yours, 3)}, and the best wall alone {figure(least, 3)}."
    )
    if yours > 0.85 * least:
        return f"{both} The bar helps most when the wall leaves it room."
    return f"{both} The bar ends plain races early, so the wall can wait for close ones."
