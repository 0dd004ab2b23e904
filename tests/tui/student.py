"""A student who knows the answers, and gives them with the keyboard."""

from regretlab.bandit.theory.explore_game import ExploreGame
from regretlab.labs.steps.algebra import Algebra
from regretlab.labs.steps.goal import Goal
from regretlab.labs.steps.options import Choice, Order, Prediction, WrongLine
from regretlab.labs.steps.typed import Number
from tests.tui.support import tap, type_text


def turns(slider, target):
    steps = slider.nearest(target) - slider.nearest(slider.start)
    return f"{'right' if steps > 0 else 'left'}*{abs(steps)}"


async def solve(pilot, variant, step):
    """Answer the step on screen, and stay on it."""
    right = step.solution(variant)
    match step:
        case Choice():
            await tap(pilot, str(1 + variant.shuffled(step, len(step.options)).index(*right.picks)))
        case Prediction() | WrongLine():
            await tap(pilot, f"down*{right.picks[0]} enter")
        case Number() | Algebra():
            await type_text(pilot, right.text)
            await tap(pilot, "enter")
        case Order():
            order = variant.shuffled(step, len(step.lines))
            for line in right.picks[:-1]:
                await tap(pilot, f"down*{order.index(line)} enter")
                order.remove(line)
            await tap(pilot, "enter")
        case Goal() if step.sliders:
            for name, slider in variant.sliders(step).items():
                await tap(pilot, f"{turns(slider, right.sliders[name])} down")
            await tap(pilot, "enter")
        case Goal() if right.picks:
            game = ExploreGame(variant.state(step, {}).sigma)
            for explore in right.picks:
                await tap(pilot, f"{turns(game.slider, explore)} enter*2")
                game = game.picking(explore)
            await tap(pilot, "enter")
        case Goal():
            await type_text(pilot, right.text)
            await tap(pilot, "enter enter")
