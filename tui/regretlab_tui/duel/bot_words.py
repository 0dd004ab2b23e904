"""What is said in a bout over a bot, in plain words. The terms come at its end."""

from typing import assert_never

from regretlab.bandit.theory.lead import Lead
from regretlab.duel.bot import BotLevel, Fault, Leg, Loss, worst_loss
from regretlab.duel.bot_bout import BotBout, GapStrike, Results, Series
from regretlab.notation.printing import figure, fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.phrases import counted, share

HUNTING = "The adversary tries each gap between the arms…"
WALKS = (
    "Each line is one game. It climbs when arm 1 pays more than arm 2, and falls when it pays less."
)
PICKS = (
    "the adversary picks the gap: how much better arm 1 is. Your bot is not even told which "
    "is better."
)


def rules(level: BotLevel) -> str:
    if level.scores_a_share:
        return "Each bot scores the least possible loss ÷ its own. Their average counts."
    return "Your loss is what the bot earns short of the better arm. The lowest counts."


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


def _losses(session: BotBout) -> tuple[str, str]:
    """The last strike's loss and the least possible, in enough digits to give its score."""
    strike, least = session.leg_strikes[-1], worst_loss(session.leg.best_bot)
    for digits in range(4, 9):
        yours, best = figure(strike.loss.total, digits), figure(least, digits)
        agrees = share(min(float(best) / float(yours), 1)) == share(strike.share)
        if agrees or not session.level.scores_a_share:
            break
    return yours, best


def struck(session: BotBout) -> str:
    gap, (yours, _) = session.leg_strikes[-1].games.gap, _losses(session)
    picked = "the widest gap, 1" if gap == 1 else f"a gap of {fixed(gap)}"
    return f"It strikes with {picked}: your bot loses {yours}."


def scored(session: BotBout) -> str:
    """Where the last strike's percentage comes from."""
    (_, least), last = _losses(session), session.leg_strikes[-1].share
    return f"The least possible, {least}, is {share(last)} of that, which is your score."


def why_it_hurt(strike: GapStrike) -> str:
    wrong = f"{wrong_games(strike.loss)} games in 100 keep the worse arm"
    wasted = f"{counted(round(strike.loss.pairs), 'pair')}, each losing the gap"
    if strike.share > 0.995:
        return "No setting does much better."
    match strike.fault:
        case Fault.EARLY_WALL:
            return f"The race is often still close when the wall ends it, so {wrong}."
        case Fault.LATE_WALL:
            return f"Arm 1 is soon plainly ahead, yet the bot tests on: {wasted}."
        case Fault.LOW_BAR:
            return f"A lucky streak is enough to reach the bar, so {wrong}."
        case Fault.HIGH_BAR:
            return f"Arm 1 is well ahead long before the bar: about {wasted}."
        case _:
            assert_never(strike.fault)


def split(loss: Loss) -> str:
    testing, keeping = fixed(loss.testing, 1), fixed(loss.keeping, 1)
    return f"Testing costs {testing} in reward, and wrong picks cost {keeping}."


def mended(now: Loss, strike: GapStrike) -> Row:
    """How a changed bot would fare against the last strike."""
    was = strike.loss.total
    return [
        ("At this gap your bot would now lose ", Ink.TEXT),
        (figure(now.total), Ink.GAIN.bold if now.total < was else Ink.LOSS.bold),
        (f", not {figure(was)}. But the adversary may move. ", Ink.TEXT),
    ]


def leg_result(session: BotBout) -> str:
    best = session.bout.strikes[session.bout.best or 0]
    earlier = (
        "" if best is session.leg_strikes[-1] else f"Your earlier {share(best.share)} counts. "
    )
    coming = session.level.legs[session.leg_index + 1]
    return f"{earlier}Next: {coming.horizon:,} pulls, {kind(coming)}."


def per_hundred(series: Series) -> list[float]:
    return [100 * loss for loss in series.losses_a_round]


def _by_length(series: Series) -> str:
    *shorter, longest = (fixed(loss, 1) for loss in per_hundred(series))
    return f"{', '.join(shorter)} and {longest}"


def moral(results: Results, best_wall: Lead) -> str:
    """The sentence under the reveal."""
    walls, bars = results.walls, results.bars
    if walls.strikes and bars.strikes:
        return (
            f"Per 100 pulls, your walls lose {_by_length(walls)} as the game grows, and your bars "
            f"{_by_length(bars)}. A game 4 times as long multiplies that loss by about "
            f"{fixed(4**walls.slope)} for your walls, and by {fixed(4**bars.slope)} for your bars."
        )
    if walls.strikes:
        return (
            "An early wall has a hump, where close races are called wrongly. A late one has a "
            "ramp, where plain races waste tests. Pressing one down lifts the other."
        )
    yours, least = worst_loss(bars.strikes[0].bot), worst_loss(best_wall)
    both = f"At worst your bot loses {figure(yours)}, and the best wall alone {figure(least)}."
    if yours > 0.85 * least:
        return f"{both} The bar helps most when the wall leaves it room."
    return f"{both} The bar ends plain races early, so the wall can wait for close ones."
