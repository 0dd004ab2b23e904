"""An expression as a tree. Python's arithmetic on trees builds larger ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from regretlab.notation.effort import TooLarge, spend

_LARGEST, _DEEPEST = 50_000, 120
_STEPS_TO_BUILD, _STEPS_TO_VISIT = 12, 3
_built: "WeakValueDictionary[tuple[object, ...], Tree]" = WeakValueDictionary()
_building = Lock()


class Tree:
    """`op` is `number`, `name`, a sign or a function. `label` is a leaf's text.

    Equal trees are one object, so comparing two costs nothing however large they are.
    """

    __slots__ = ("__weakref__", "args", "depth", "label", "names", "op", "ops", "size")
    op: str
    args: tuple["Tree", ...]
    label: str
    size: int
    depth: int
    names: frozenset[str]
    ops: frozenset[str]

    def __new__(cls, op: str, *args: "Tree", label: str = "") -> "Tree":
        spend(_STEPS_TO_BUILD)
        with _building:
            if (tree := _built.get(key := (op, label, args))) is None:
                tree = super().__new__(cls)
                tree.op, tree.args, tree.label = op, args, label
                tree.size = 1 + sum(arg.size for arg in args)
                tree.depth = 1 + max((arg.depth for arg in args), default=0)
                if tree.size > _LARGEST or tree.depth > _DEEPEST:
                    raise TooLarge
                own = frozenset([label] if op == "name" else [])
                tree.names = _union(own, *(arg.names for arg in args))
                tree.ops = _union(frozenset([op]), *(arg.ops for arg in args))
                _built[key] = tree
        return tree

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.op, self.args, self.label)

    def __repr__(self) -> str:
        return f"({self.op} {' '.join(map(repr, self.args))})" if self.args else self.label

    def __neg__(self) -> "Tree":
        return self if self == ZERO else Tree("neg", self)

    def __add__(self, other: "Tree") -> "Tree":
        return self if other == ZERO else other if self == ZERO else Tree("+", self, other)

    def __sub__(self, other: "Tree") -> "Tree":
        return ZERO if self == other else self + -other

    def __mul__(self, other: "Tree") -> "Tree":
        if ZERO in (self, other):
            return ZERO
        return self if other == ONE else other if self == ONE else Tree("*", self, other)

    def __truediv__(self, other: "Tree") -> "Tree":
        return self if self == ZERO or other == ONE else Tree("/", self, other)

    def __pow__(self, power: int) -> "Tree":
        if power == 0:
            return ONE
        return self if power == 1 or self in (ZERO, ONE) else Tree("^", self, number(power))

    def walk(self) -> Iterator["Tree"]:
        """Every part, once for each time that it appears."""
        waiting = [self]
        while waiting:
            yield (part := waiting.pop())
            waiting += reversed(part.args)

    def parts(self) -> list["Tree"]:
        """Each different part once, after those that it is made of."""
        parts: list[Tree] = []

        def note(part: Tree) -> Tree:
            parts.append(part)
            return part

        self.rebuilt(note)
        return parts

    def rebuilt(self, change: Callable[["Tree"], "Tree"]) -> "Tree":
        """With each part changed, from the leaves up."""
        done: dict[Tree, Tree] = {}

        def visit(part: Tree) -> Tree:
            if part not in done:
                spend(_STEPS_TO_VISIT)
                args = tuple(map(visit, part.args))
                same = args == part.args
                done[part] = change(part if same else Tree(part.op, *args, label=part.label))
            return done[part]

        return visit(self)

    def replacing(self, old: "Tree", new: "Tree") -> "Tree":
        return self.rebuilt(lambda part: new if part == old else part)

    def given(self, values: Mapping[str, "Tree"]) -> "Tree":
        """With these in place of their names."""
        if self.names.isdisjoint(values):
            return self
        return self.rebuilt(
            lambda part: values.get(part.label, part) if part.op == "name" else part
        )

    @property
    def whole(self) -> int | None:
        """Its value, if it is a numeral for a whole number of a few digits."""
        small = self.op == "number" and self.label.isdigit() and len(self.label) < 7
        return int(self.label) if small else None

    @property
    def decimal_digits(self) -> int:
        """The most significant digits of any numeral in it that has a decimal point."""
        decimals = (x.label for x in self.parts() if x.op == "number" and "." in x.label)
        return max((len(Decimal(text).as_tuple().digits) for text in decimals), default=0)


def _rebuilt(op: str, args: tuple[Tree, ...], label: str) -> Tree:
    return Tree(op, *args, label=label)


def _union(*sets: frozenset[str]) -> frozenset[str]:
    """One of the sets itself if that will do, which saves most of a tree's memory."""
    union = frozenset[str]().union(*sets)
    return next((own for own in sets if len(own) == len(union)), union)


def number(value: float | str) -> Tree:
    text = (value if isinstance(value, str) else repr(value)).removesuffix(".0")
    return Tree("neg", number(text[1:])) if text[0] == "-" else Tree("number", label=text)


def name(text: str) -> Tree:
    return Tree("name", label=text)


ZERO, ONE, TWO = map(number, "012")
INFINITY = name("inf")
ORDERS = ("<", "<=", ">", ">=")
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def links(relation: Tree) -> list[Tree]:
    """Of a < b ≤ c: a < b, and b ≤ c."""
    if relation.op != "chain":
        return [relation]
    members = relation.args
    return [Tree(sign, *members[i : i + 2]) for i, sign in enumerate(relation.label.split())]


def related(members: Sequence[Tree], signs: Sequence[str]) -> Tree:
    """The members with a sign between each two."""
    if len(signs) > 1:
        return Tree("chain", *members, label=" ".join(signs))
    return Tree(signs[0], *members) if signs else members[0]
