"""What is said over the chips. They are called a prior, and its miss a floor, only at the end."""

from regretlab.duel.chips import CHIPS, PLACES, Answer, Floor, Stacks
from regretlab.notation.printing import figure, fixed
from regretlab_tui.duel import words
from regretlab_tui.ui.phrases import counted, figure_below

RULES = "Its miss is (guess − μ)², averaged over many games. The highest counts."
STUDYING = "The computer studies your chips, and builds the best rule against them…"


def placing(stacks: Stacks) -> str:
    if stacks.in_hand:
        return (
            f"You hold {counted(stacks.in_hand, 'chip')}. Where would the computer go most wrong?"
        )
    return f"All {CHIPS} chips are down."


def placed(stacks: Stacks) -> str:
    piles = zip(PLACES, stacks.counts, strict=True)
    return f"Your chips: {', '.join(f'{count} on {figure(x)}' for x, count in piles if count)}."


def game(answer: Answer, index: int) -> str:
    mean, average, guess = (values[index] for values in answer.games)
    seen = f"Ten noisy draws average {fixed(average)}"
    return f"A chip on {figure(mean)} is picked. {seen}, and it guesses {fixed(guess)}."


def answered(answer: Answer) -> str:
    if max(answer.stacks.counts) == CHIPS:
        return "With all your chips on one μ it just says that μ, and misses by 0."
    return f"Its best rule still misses by {figure_below(answer.miss)}, on average over your chips."


def weakness(answer: Answer) -> str:
    index = PLACES.index(answer.weakest)
    there = counted(answer.stacks.counts[index], "chip") if answer.stacks.counts[index] else "none"
    return f"It is weakest at μ = {figure(answer.weakest)}, where you have {there}."


def proved(floor: Floor) -> str:
    least = figure_below(floor.answer.miss)
    proof = (
        f"No rule averages under {least} on your chips: the computer's is the best there is. "
        f"So every rule misses by {least} or more at one of them."
    )
    if floor.yours is None:
        return proof
    return f"{proof} Your own rule's worst miss was {words.maximum(floor.yours.worst)}."
