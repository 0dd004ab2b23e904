"""The campaign's ending: what the player found, in their own numbers."""

from dataclasses import dataclass

from regretlab.duel import bot_levels, estimation_levels
from regretlab.duel.campaign import MOST_STARS, Campaign
from regretlab.notation.printing import figure

TITLE = "The ending"
ABOUT = "What you found, in your own numbers."
OPENING = "One adversary, two games, and three things to take away."


@dataclass(frozen=True)
class Finding:
    heading: str
    text: str
    amounts: dict[str, float | None]
    """Two to compare: the earlier idea, and then the later. None if it was not played for."""


def findings(campaign: Campaign) -> list[Finding]:
    best, guessing = campaign.best_value, estimation_levels
    return [
        Finding(
            "A rule is as good as its weakest spot.",
            "A little lean buys less scatter, until no spot is weaker than the rest.",
            {"One knob": best(guessing.ONE_KNOB), "Your rule": best(guessing.ANY_RULE)},
        ),
        Finding(
            "Chips prove that nobody could do much better.",
            "Even the best reply to them misses by so much, so every rule does, somewhere.",
            {"Your rule": best(guessing.ANY_RULE), "Your floor": best(guessing.CHIPS)},
        ),
        Finding(
            "Let the evidence say when to stop.",
            "A fixed wall is too early for close races or too late for plain ones.",
            {"Your wall": best(bot_levels.WALL), "With a bar": best(bot_levels.BAR)},
        ),
    ]


def amount(value: float | None) -> str:
    return "not played yet" if value is None else figure(value)


def compared(finding: Finding) -> str:
    return " ".join(f"{name}: {amount(value)}." for name, value in finding.amounts.items())


def farewell(campaign: Campaign) -> str:
    if campaign.stars == MOST_STARS:
        return "Every star is yours. Quick bouts pose new problems, and the proofs say why."
    return f"You have {campaign.stars} stars. More wait in “{campaign.next_of().title}”."
