"""The campaign's ending: what the player found, in their own numbers."""

from dataclasses import dataclass

from regretlab.duel import bot_levels, estimation_levels
from regretlab.duel.campaign import MOST_STARS, Campaign, Record
from regretlab_tui.duel import words

TITLE = "The ending"
ABOUT = "What you found, in your own numbers."
OPENING = "One adversary, two games, and three things to take away."


@dataclass(frozen=True)
class Finding:
    heading: str
    text: str
    records: dict[str, Record]
    """Two to compare: the earlier idea, and then the later."""


def findings(campaign: Campaign) -> list[Finding]:
    guessing = estimation_levels
    return [
        Finding(
            "A rule is as good as its weakest spot.",
            "A little lean buys less scatter, until no spot is weaker than the rest.",
            {"One knob": campaign[guessing.ONE_KNOB], "Your rule": campaign[guessing.ANY_RULE]},
        ),
        Finding(
            "Chips prove that nobody could do much better.",
            "Even the best reply to them misses by so much, so every rule does, somewhere.",
            {"Your rule": campaign[guessing.ANY_RULE], "Your floor": campaign[guessing.CHIPS]},
        ),
        Finding(
            "Let the evidence say when to stop.",
            "A fixed wall is too early for close races or too late for plain ones.",
            {"Your wall": campaign[bot_levels.WALL], "With a bar": campaign[bot_levels.BAR]},
        ),
    ]


def amount(record: Record) -> str:
    return words.result(record.level, record.best) if record.best else "not played yet"


def compared(finding: Finding) -> str:
    return " ".join(f"{name}: {amount(record)}." for name, record in finding.records.items())


def farewell(campaign: Campaign) -> str:
    if campaign.stars == MOST_STARS:
        return "Every star is yours. Quick bouts pose new problems, and the proofs say why."
    return f"You have {campaign.stars} stars. More wait in “{campaign.next_of().title}”."
