"""The campaign's ending: what the player found, in their own numbers."""

from dataclasses import dataclass

from regretlab.bandit.theory.lead import Lead
from regretlab.duel.bot_levels import BAR, WALL
from regretlab.duel.campaign import MOST_STARS, Campaign, Record
from regretlab.duel.estimation_levels import ANY_RULE, BY_HAND, CHIPS
from regretlab.duel.level import Level
from regretlab.notation.printing import figure
from regretlab_tui.duel import words

TITLE = "The ending"
ABOUT = "What you found, in your own numbers."
OPENING = "One adversary, two games, and three things to take away."


@dataclass(frozen=True)
class Amount:
    name: str
    value: float
    text: str


@dataclass(frozen=True)
class Finding:
    heading: str
    text: str
    level: Level
    """Where the player gets a number of their own for it."""
    beside: Amount
    """What that number is compared with, on the same problem."""
    yours: Amount | None


def _yours(name: str, record: Record) -> Amount | None:
    best = record.best
    return Amount(name, best.value or 0, words.result(record.level, best)) if best else None


def _known(name: str, value: float) -> Amount:
    return Amount(name, value, figure(value))


def findings(campaign: Campaign) -> list[Finding]:
    ruled = next((level for level in (ANY_RULE, BY_HAND) if campaign[level].best), ANY_RULE)
    return [
        Finding(
            "A rule is as good as its weakest spot.",
            "A little lean buys less scatter, until no spot is weaker than the rest.",
            ruled,
            _known("Plain average", ruled.problem.v),
            _yours("Your rule", campaign[ruled]),
        ),
        Finding(
            "Chips prove that nobody could do much better.",
            "Even the best reply to them misses by so much, so every rule does, somewhere.",
            CHIPS,
            _yours("Your rule", campaign[ANY_RULE]) or _known("The best rule", ANY_RULE.par),
            _yours("Your floor", campaign[CHIPS]),
        ),
        Finding(
            "Let the evidence say when to stop.",
            "A fixed wall is too early for close races or too late for plain ones.",
            BAR,
            _yours("Your wall", campaign[WALL]) or _known("The best wall", WALL.par),
            _yours("With a bar", campaign[BAR]),
        ),
    ]


def compared(finding: Finding) -> str:
    if not finding.yours:
        return f"Play “{finding.level.title}” to see this in your own numbers."
    return " ".join(f"{amount.name}: {amount.text}." for amount in (finding.beside, finding.yours))


def rival(bot: Lead) -> str:
    return f"your own bot from “{BAR.title}”: wall {bot.explore}, bar {figure(bot.lead)}"


def farewell(campaign: Campaign) -> str:
    if campaign.stars == MOST_STARS:
        return "Every star is yours. Quick bouts pose new problems, and the proofs say why."
    return f"You have {campaign.stars} stars. More wait in “{campaign.next_of().title}”."
