"""Quantities that are random only through whether one event happens."""

from regretlab.checker.settings import Laws
from regretlab.checker.shapes import cancelled, shape
from regretlab.notation.tree import ONE, ORDERS, ZERO, Tree


def lead(event: Tree) -> Tree:
    """What is above 0 when it happens."""
    left, right = event.args
    return left - right if ">" in event.op else right - left


def both_cases(tree: Tree, event: Tree, laws: Laws) -> tuple[Tree, Tree] | None:
    """Its value if the event happens and if it does not, unless something random is left.

    The event is about normal symbols, so a tie has no chance.
    """
    happens, fails = (shape(cancelled(x)) for x in (lead(event), -lead(event)))

    def case(values: tuple[Tree, Tree]) -> Tree:
        def settle(part: Tree) -> Tree:
            if part.op != "Ind" or part.args[0].op not in ORDERS:
                return part
            found = shape(cancelled(lead(part.args[0])))
            return values[0] if found == happens else values[1] if found == fails else part

        return tree.rebuilt(settle)

    cases = case((ONE, ZERO)), case((ZERO, ONE))
    return None if cases[0].names & laws.keys() else cases


def first_event(tree: Tree) -> Tree | None:
    events = (part.args[0] for part in tree.walk() if part.op == "Ind") if "Ind" in tree.ops else ()
    return next((event for event in events if event.op in ORDERS), None)
