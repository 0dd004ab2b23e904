"""The derivative of a closed form."""

from regretlab.checker.findings import Unchecked
from regretlab.notation.tree import ONE, TWO, ZERO, Tree, name, number


def slope(tree: Tree, by: str) -> Tree:
    known: dict[Tree, Tree] = {}

    def of(part: Tree) -> Tree:
        if by not in part.names:
            return ZERO
        if part not in known:
            known[part] = _rule(part, *map(of, part.args)) if part.args else ONE
        return known[part]

    return of(tree)


def _rule(whole: Tree, dx: Tree, dy: Tree = ZERO, *_: Tree) -> Tree:
    x, y = whole.args[0], whole.args[-1]
    match whole.op:
        case "+":
            return dx + dy
        case "-" | "neg":
            return dx - dy if whole.op == "-" else -dx
        case "*":
            return dx * y + x * dy
        case "/":
            return dx / y - x * dy / y**2
        case "^":
            lowered = x ** (y.whole - 1) if y.whole else Tree("^", x, y - ONE)
            return y * lowered * dx + whole * Tree("ln", x) * dy
        case "sqrt" | "cbrt":
            return dx * whole / (number(2 if whole.op == "sqrt" else 3) * x)
        case "exp":
            return whole * dx
        case "ln":
            return dx / x
        case "tanh":
            return (ONE - whole**2) * dx
        case "Phi":
            return Tree("exp", -(x**2) / TWO) * dx / Tree("sqrt", TWO * name("pi"))
    raise Unchecked("it differentiates something that is not smooth everywhere")
