"""A puzzle's question, and its answer in the engine's numbers."""

from regretlab.bandit.modes.puzzles.session import PuzzleView
from regretlab.bandit.modes.puzzles.solution import Solution, arms_of
from regretlab.notation.printing import fixed
from regretlab.store.revision import Position


def terms(position: Position) -> str:
    left = "This is the last round" if position.left == 1 else f"{position.left} rounds are left"
    return f"{left}, and the noise is σ = {position.sigma:g}."


def setting(view: PuzzleView) -> str:
    if own := view.own:
        return f"Your own move on {own.played:%A} {own.played.day} {own.played:%B} was costly here."
    if not (twin := view.twin_of):
        return "You hold these cards, and want the most money in the rounds that are left."
    if twin.sigma != view.position.sigma:
        how = "more" if view.position.sigma > twin.sigma else "less"
        change = f"{how} noise: σ was {twin.sigma:g}"
    else:
        how = "more" if view.position.left > twin.left else "fewer"
        change = f"{how} rounds: there were {twin.left}"
    return f"The same cards, with {change}. Does that change it?"


def reason(position: Position, solution: Solution) -> str:
    best, other = solution.best_arm - 1, 2 - solution.best_arm
    now = round(solution.now[best], 3) - round(solution.now[other], 3)
    later = round(solution.later[best], 3) - round(solution.later[other], 3)
    rest = "the round after" if position.left == 2 else f"the {position.left - 1:,} rounds after"
    ahead = f"Arm {best + 1} pays {fixed(now, 3)} more now"
    if position.left == 1:
        return f"{ahead}, and there is no round left in which to use what a look would show."
    if now < 0:
        look = "Another look" if arms_of(position)[best].pulls else "A look"
        return (
            f"{look} at arm {best + 1} costs {fixed(-now, 3)} now. What it shows is worth "
            f"{fixed(later, 3)} in {rest}, so the look pays."
        )
    if later < 0:
        return (
            f"{ahead}. What a look at arm {other + 1} would show is worth only "
            f"{fixed(-later, 3)} in {rest}, so cash in."
        )
    return f"{ahead}, and it has no less to teach for {rest}."


def worths(solution: Solution) -> list[list[str]]:
    rows = [["Expected", "now", "+ later", "= in all"]]
    for arm, (now, later) in enumerate(zip(solution.now, solution.later, strict=True), 1):
        figures = (now, later, round(now, 3) + round(later, 3))
        name = f"Arm {arm} ✓" if arm == solution.best_arm else f"Arm {arm}"
        rows.append([name, *(fixed(x, 3) for x in figures)])
    return rows


def afterwards(view: PuzzleView, earlier_best: int | None) -> str:
    if own := view.own:
        if own.rights >= 2:
            return "Right twice: it will not come back."
        return f"It comes back until you are right {'once more' if own.rights else 'twice'}."
    if not view.over:
        return ""
    ended = f"The run ends at {view.score}."
    if view.practice or earlier_best is None:
        return ended
    record = "A new best!" if view.score > earlier_best else f"Your best is {earlier_best}."
    return f"{ended} {record}"
