"""A game as it goes: what the rival is doing, who leads and why, and a coach's tips."""

from regretlab.bandit import RegretEstimate, View
from regretlab.bandit.race import Race
from regretlab.bandit.warm_up import Tip
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink
from regretlab_tui.ui.phrases import amount, counted, percent, times

_CLEAR_LEAD, _SLIM = 0.6, 0.2
_MOST_CERTAIN = 0.999  # while any card is face down
COMMITTED = "A committed pull is still judged, as if you had seen the cards before it."
WARM_UP_OVER = "That was the warm-up. Enter starts your first match."
_TIPS = {
    Tip.TAKE_A_CARD: "Press 1 or 2 to take a card. What it says is money that you win.",
    Tip.TRY_THE_OTHER: "Arm {best} could be better, and only a card will tell. Press {best}.",
    Tip.CARDS_ARE_NOISY: "One card says little. The hills show what each arm may pay: try {best}.",
    Tip.LOOK_AGAIN: "You know little of arm {best}: its hill is wide. Give it another look.",
    Tip.THE_LOOK_PAID: "The second look paid: arm {best}'s first card was just bad luck.",
    Tip.STAY: "Arm {best} is the best bet. Space stays on it for as long as it leads.",
    Tip.FOLLOW_THE_EVIDENCE: "Arm {best}'s hill lies further right, so it should pay more.",
    Tip.CASH_IN: "Too few rounds are left to learn much. Cash in on arm {best}.",
}
_TIPS_IN_LINES = _TIPS | {
    Tip.TAKE_A_CARD: "Type 1 or 2 to take a card. What it says is money that you win.",
    Tip.TRY_THE_OTHER: "Arm {best} could be better, and only a card will tell. Type {best}.",
    Tip.CARDS_ARE_NOISY: "One card says little. Either arm may still be the better: try {best}.",
    Tip.STAY: "Arm {best} is the best bet. Type stay to keep to it for as long as it leads.",
    Tip.LOOK_AGAIN: "You know little of arm {best}. Give it another look.",
    Tip.FOLLOW_THE_EVIDENCE: "Arm {best} has the better cards, so it should pay more.",
}


def tip(kind: Tip, best_move: int, *, line_mode: bool = False) -> str:
    """Line mode has no hills to point at."""
    return (_TIPS_IN_LINES if line_mode else _TIPS)[kind].format(best=best_move)


def rivals_move(race: Race) -> str:
    """What the rival is doing, as a sentence that lacks only its name."""
    seen, moves = race.seen, race.rival_arms
    if phase := seen.etc_phase:
        return _etc(race, phase.explore)
    if not seen.played:
        return "takes cards from the same two rows, one each round."
    if hidden := race.unknown_moves:
        last = "move" if hidden == 1 else f"{hidden:,} moves"
        return f"is out of sight: you cannot tell its last {last}."
    onward = f", and will take arm {moves[-1]} next" if len(moves) > seen.played else ""
    return f"took a card from arm {moves[seen.played - 1]}{onward}."


def _etc(race: Race, explore: int) -> str:
    played, moves = race.seen.played, race.rival_arms
    if not played:
        return f"will try each arm {times(explore)}, then keep the one that paid it more."
    if played < 2 * explore:
        arm, done = divmod(played - 1, explore)
        then = "Then it tries arm 2." if not arm else "Then it keeps one arm for good."
        return f"is trying arm {arm + 1}: card {done + 1} of {explore}. {then}"
    if len(moves) > 2 * explore:
        return f"has settled on arm {moves[-1]}, which paid it more, and learns nothing now."
    unseen = sum(max(explore - len(arm.taken), 0) for arm in race.arms)
    if race.turned or not unseen:  # under x-ray
        return "has tried both arms, and now keeps one for good."
    first, cards = race.chance_etc_keeps_arm_1, counted(unseen, "trial card")
    if (chance := max(first, 1 - first)) < _CLEAR_LEAD:
        return f"has settled on one arm or the other: you did not see {cards}."
    likely = 1 if first >= 0.5 else 2
    return f"has settled, likely on arm {likely} ({_odds(chance)}): you did not see {cards}."


def _odds(chance: float) -> str:
    return percent(min(chance, _MOST_CERTAIN))


def winnings(race: Race, estimated: tuple[View, RegretEstimate] | None) -> tuple[str, str]:
    """Yours, and the rival's as far as it can be told."""
    yours, rival = f"You have won {fixed(race.seen.total_reward)}", race.seen.rival.TITLE
    if race.rival_total is None:
        return yours, f"{rival} about {fixed(estimated[1].rival_reward, 1)}" if estimated else ""
    if race.chance_ahead is None:
        return yours, f"{rival} {fixed(race.rival_total)}"
    return yours, f"{rival} about {fixed(race.rival_total, 1)}"


def leader(race: Race, estimated: tuple[View, RegretEstimate] | None) -> tuple[str, Ink]:
    rival = race.seen.rival.TITLE
    if race.unknown_moves:
        if estimated is None:
            return "", Ink.TEXT
        _, estimate = estimated
        return by_chance(estimate.ahead, estimate.level, estimate.behind, rival)
    if (ahead := race.chance_ahead) is None:
        return by_margin(race.lead or 0, rival)
    return by_chance(ahead, 0, 1 - ahead, rival)


def by_margin(lead: float, rival: str, *, exact: bool = True) -> tuple[str, Ink]:
    if not (lead if exact else round(lead, 1)):
        return "Tied" if exact else "Nearly tied", Ink.TEXT
    by = amount(lead) if exact else f"about {fixed(abs(lead), 1)}"
    if lead > 0:
        return f"You lead by {by}", Ink.YOU
    return f"{rival} leads by {by}", Ink.RIVAL


def by_chance(ahead: float, level: float, behind: float, rival: str) -> tuple[str, Ink]:
    """The fewest outcomes that are likely between them. It is open only if either may lead."""
    cases = (
        (ahead, "You lead", Ink.YOU),
        (behind, f"{rival} leads", Ink.RIVAL),
        (level, "Tied", Ink.TEXT),
    )
    chance, words, ink = max(cases)
    if chance < _CLEAR_LEAD and min(ahead, behind) >= _SLIM:
        return "Too close to call", Ink.TEXT
    if chance < _CLEAR_LEAD:
        chance, words, ink = max(cases[:2])
        chance, words = chance + level, f"{words} or {'tie' if ahead > behind else 'ties'}"
    return f"{words}: {_odds(chance)} sure", ink
