"""A game as it goes: what the rival is doing, who leads and why, and a coach's tips."""

from regretlab.bandit import RegretEstimate, View
from regretlab.bandit.race import Holder, Race
from regretlab.bandit.warm_up import Tip
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink
from regretlab_tui.ui.phrases import amount, counted, percent, times

_CLEAR_LEAD = 0.6
_MOST_CERTAIN = 0.999  # while any card is face down
ON_MISTAKES = "Money does not count. Each move is judged on the cards that you had seen."
COMMITTED = "A committed pull is still judged, as if you had seen the cards before it."
WARM_UP_OVER = "That was the warm-up. Enter starts your first match."
_TIPS = {
    Tip.TAKE_A_CARD: "Press 1 or 2 to take a card. What it says is money that you win.",
    Tip.CARDS_CANCEL: "ETC took the same cards, so they cancel. Arm {best} is the best bet now.",
    Tip.TRY_THE_OTHER: "Arm {best} could be better, and only a card will tell. Press {best}.",
    Tip.CARDS_ARE_NOISY: "One card says little. The hills show what each arm may pay: try {best}.",
    Tip.LOOK_AGAIN: "You know little of arm {best}: its hill is wide. Give it another look.",
    Tip.THE_LOOK_PAID: "The second look paid: arm {best}'s first card was just bad luck.",
    Tip.OWN_CARDS_DECIDE: "Only the cards that one of you holds alone decide who wins.",
    Tip.FOLLOW_THE_EVIDENCE: "Arm {best}'s hill lies further right, so it should pay more.",
    Tip.CASH_IN: "Too few rounds are left to learn much. Cash in on arm {best}.",
}
_TIPS_IN_LINES = _TIPS | {
    Tip.TAKE_A_CARD: "Type 1 or 2 to take a card. What it says is money that you win.",
    Tip.TRY_THE_OTHER: "Arm {best} could be better, and only a card will tell. Type {best}.",
    Tip.CARDS_ARE_NOISY: "One card says little. Either arm may still be the better: try {best}.",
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
    unseen = sum(max(explore - arm.pulls, 0) for arm in race.arms)
    if race.turned or not unseen:  # under x-ray
        return "has tried both arms, and now keeps one for good."
    first, cards = race.chance_etc_keeps_arm_1, counted(unseen, "trial card")
    if (chance := max(first, 1 - first)) < _CLEAR_LEAD:
        return f"has settled on one arm or the other: you did not see {cards}."
    likely = 1 if first >= 0.5 else 2
    return f"has settled, likely on arm {likely} ({_odds(chance)}): you did not see {cards}."


def _odds(chance: float) -> str:
    return percent(min(chance, _MOST_CERTAIN))


def leader(
    race: Race, estimated: tuple[View, RegretEstimate] | None, what: str
) -> tuple[str, Ink, str]:
    """Who leads, in whose colour, and why. `what` tells this deal from a match."""
    rival, yours, its = race.seen.rival.TITLE, race.only(Holder.YOU), race.only(Holder.RIVAL)
    if race.unknown_moves:
        if estimated is None:
            return "", Ink.TEXT, ""
        seen, estimate = estimated
        if estimate.level > 0.5:
            tied = f"Probably tied{what} ({_odds(estimate.level)})"
            return tied, Ink.TEXT, "it may hold just the same cards."
        why = f"in all, you {fixed(seen.total_reward)}, {rival}"
        why += f" about {fixed(estimate.rival_reward, 1)}."
        return *_by_chance(estimate.ahead, estimate.behind, rival, what), why
    if not race.seen.played:
        return f"Tied{what}", Ink.TEXT, "no cards are out yet."
    if not (yours and its):
        return f"Tied{what}", Ink.TEXT, f"you and {rival} hold the same cards."
    why = f"your own {'card pays' if yours.count == 1 else 'cards pay'} {fixed(yours.total)}"
    why += f", {rival}'s"
    if (ahead := race.chance_ahead) is None:
        return *by_margin(race.lead or 0, rival, what), f"{why} {fixed(its.total)}."
    return *_by_chance(ahead, 1 - ahead, rival, what), f"{why} about {fixed(its.total, 1)}."


def by_margin(lead: float, rival: str, what: str = "", *, exact: bool = True) -> tuple[str, Ink]:
    if not (lead if exact else round(lead, 1)):
        return f"{'Tied' if exact else 'Nearly tied'}{what}", Ink.TEXT
    by = amount(lead) if exact else f"about {fixed(abs(lead), 1)}"
    if lead > 0:
        return f"You lead{what} by {by}", Ink.YOU
    return f"{rival} leads{what} by {by}", Ink.RIVAL


def _by_chance(ahead: float, behind: float, rival: str, what: str) -> tuple[str, Ink]:
    if max(ahead, behind) < _CLEAR_LEAD:
        return f"Too close to call{what} (you {percent(ahead)})", Ink.TEXT
    if ahead > behind:
        return f"You likely lead{what} ({_odds(ahead)})", Ink.YOU
    return f"{rival} likely leads{what} ({_odds(behind)})", Ink.RIVAL
