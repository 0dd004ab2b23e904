"""How a deal or a match came out: the money, the skill, and the costliest mistake."""

from collections.abc import Sequence
from typing import assert_never

from regretlab.bandit import Debrief, Grading
from regretlab.bandit.debrief import margin_of
from regretlab.bandit.perfect.grading import Fault, Mistake, fault_in
from regretlab.bandit.perfect.verdict import Deserts, Skill, Verdict, verdict_on
from regretlab.bandit.race import Holder, Race
from regretlab.bandit.view import ArmView
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink
from regretlab_tui.ui.phrases import amount, sentence


def money(margin: float, rival: str, what: str = "") -> tuple[str, Ink]:
    if not margin:
        return "A tie", Ink.TEXT
    if margin > 0:
        return f"You win{what} by {amount(margin)}", Ink.YOU
    return f"{rival} wins{what} by {amount(margin)}", Ink.RIVAL


def cards_paid(race: Race) -> str:
    yours, its, rival = race.only(Holder.YOU), race.only(Holder.RIVAL), race.seen.rival.TITLE
    if not (yours and its):
        return f"You and {rival} ended with the very same cards."
    cards = "own card" if yours.count == 1 else f"{yours.count:,} own cards"
    places = 3 if abs(yours.total - its.total) < 0.02 else 2
    paid = f"{fixed(yours.total, places)}, and {rival}'s {fixed(its.total, places)}"
    return f"Your {cards} paid {paid}."


def skill(verdict: Verdict, rival: str) -> tuple[str, Ink]:
    match verdict.skill:
        case Skill.BETTER:
            return "You played better", Ink.YOU
        case Skill.AS_WELL:
            return "You played equally well", Ink.TEXT
        case Skill.WORSE:
            return f"{rival} played better", Ink.RIVAL
        case Skill.NEVER_LOOKED:
            return "You never tried the other arm", Ink.LOSS
        case Skill.EASY:
            return "The deal was easy" if verdict.deals == 1 else "The deals were easy", Ink.TEXT
        case _:
            assert_never(verdict.skill)


def deserts(verdict: Verdict) -> str:
    """What the money was owed to."""
    won, size = verdict.margin > 0, amount(verdict.margin)
    match verdict.deserts:
        case None:
            return ""
        case Deserts.SKILL:
            return "A deserved win." if won else "A deserved loss."
        case Deserts.MOSTLY_LUCK:
            return f"But {amount(verdict.luck)} of the {size} was {'good' if won else 'bad'} luck."
        case Deserts.LUCK:
            return "A lucky win." if won else "An unlucky loss."
    assert_never(verdict.deserts)


def evidence(verdict: Verdict, rival: str) -> str:
    if verdict.skill is Skill.EASY:
        return "Even perfect play never tries the other arm here."
    if verdict.skill is Skill.NEVER_LOOKED:
        return "Perfect play would have tried both arms."
    costs = f"{fixed(verdict.mistakes)} and {rival} {fixed(verdict.rival_mistakes)}"
    who = "you" if verdict.regret_saved > 0 else "it"
    luck = f" The worse arm cost {who} less, by luck." if verdict.regret_disagrees else ""
    return f"Judged on the cards seen, mistakes cost you {costs}.{luck}"


def rounds_of(mistake: Mistake) -> str:
    first, last = mistake.rounds[0], mistake.rounds[-1]
    return f"round {first}" if first == last else f"rounds {first}–{last}"


def why(debrief: Debrief, round_: int) -> str:
    """Why the other move was the better one, which need not be a pull of the better arm."""
    view, arm = debrief.view_after(round_ - 1), debrief.you.arms[round_ - 1]
    other, left = 3 - arm, view.horizon - view.played
    pulled, better = view.arm(arm), view.arm(other)
    look = "another look" if pulled.pulls else "a look"
    ahead = f"it should pay {fixed(better.expected)} to arm {arm}'s {fixed(pulled.expected)}"
    reason = {
        Fault.EXPLORED_TOO_LONG: f"{ahead}, and {look} would not make that up",
        Fault.GAVE_UP_TOO_SOON: f"in round {round_}, with {left} to go, it was worth a look",
        Fault.IGNORED_THE_EVIDENCE: f"arm {arm} looked worse, and had less left to teach",
    }[fault_in(view, arm)]
    if pulled.expected < better.expected and _has_the_higher_cards(pulled, better):
        pays = f"{fixed(better.expected)} and arm {arm} {fixed(pulled.expected)}"
        reason = f"means lie in [0, 1] and a few cards say little, so it should pay {pays}"
    hindsight = f" Arm {arm} does pay more, but you could not know."
    move = f"Pulling arm {other} was the better move: {reason}."
    return move + hindsight if debrief.better_arm == arm else move


def _has_the_higher_cards(arm: ArmView, other: ArmView) -> bool:
    return arm.mean is not None and other.mean is not None and arm.mean > other.mean


def in_all(debriefs: Sequence[Debrief], gradings: Sequence[Grading], what: str = "") -> str:
    rival = debriefs[0].settings.policy.TITLE
    won = f"{money(margin_of(debriefs), rival, what)[0]}."
    if not gradings:
        return won
    verdict = verdict_on(debriefs, gradings)
    who, _ = skill(verdict, rival)
    return f"{won} {who}. {evidence(verdict, rival)} {deserts(verdict)}".strip()


def explained(debrief: Debrief, mistake: Mistake) -> str:
    lost = sentence(f"{rounds_of(mistake)} lost {fixed(mistake.cost)}")
    return f"{lost} {why(debrief, mistake.worst_round)}"
