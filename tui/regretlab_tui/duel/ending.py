"""The campaign's ending: what the player found, in their own numbers."""

from dataclasses import dataclass

from regretlab.duel import bot_levels, estimation_levels
from regretlab.duel.campaign import MOST_STARS, Campaign
from regretlab.notation.printing import figure

TITLE = "The ending"
ABOUT = "What you found, in your own numbers."
OPENING = "The adversary has nothing left to try. This is what you found."


@dataclass(frozen=True)
class Finding:
    heading: str
    text: str
    amounts: dict[str, float]
    """Two to compare: the earlier idea, and then the later. One not played for is left out."""


def findings(campaign: Campaign) -> list[Finding]:
    def amounts(**named: float | None) -> dict[str, float]:
        return {name.replace("_", " "): value for name, value in named.items() if value is not None}

    best, guessing = campaign.best_value, estimation_levels
    return [
        Finding(
            "A rule is as good as its weakest spot.",
            "A little lean buys less scatter, until no spot is weaker than the rest.",
            amounts(one_knob=best(guessing.ONE_KNOB), your_rule=best(guessing.ANY_RULE)),
        ),
        Finding(
            "Chips prove that nobody could do much better.",
            "Even the best reply to them misses by so much, so every rule does, somewhere.",
            amounts(your_rule=best(guessing.ANY_RULE), your_floor=best(guessing.CHIPS)),
        ),
        Finding(
            "Let the evidence say when to stop.",
            "A fixed wall is too early for close races or too late for plain ones.",
            amounts(your_wall=best(bot_levels.WALL), with_a_bar=best(bot_levels.BAR)),
        ),
    ]


def compared(finding: Finding) -> str:
    amounts = finding.amounts.items()
    return " ".join(f"{name.capitalize()}: {figure(value)}." for name, value in amounts)


def farewell(campaign: Campaign) -> str:
    if campaign.stars == MOST_STARS:
        return "Every star is yours. Quick bouts pose new problems, and the proofs say why."
    return f"You have {campaign.stars} stars. More wait in “{campaign.next_of().title}”."
