"""A student who knows every answer, and nothing else, gains nothing by padding."""

import pytest

from regretlab.checker.findings import Verdict
from regretlab.course.outline import RESULTS
from regretlab.notation.reader import written
from regretlab.proofs.files import bundled
from regretlab.proofs.stages.base import Posed
from regretlab.proofs.stages.best import BestStage
from regretlab.proofs.stages.chain import ChainStage
from tests.support import every, sampled

STAGES = [
    f"{name}/{stage.id}"
    for result in RESULTS
    for name in result.proofs
    for stage in bundled(name).stages
    if isinstance(stage, Posed)
]
ONE_FACT = [
    "regret-is-gap-times-pulls/split",
    "worst-gap/uniform",
    "best-exploration/rate",
    "shrinkage-on-an-interval/value",
    "normal-posterior/variance",
    "beta-rule/mean",
    "minimax-coin/floor",
]
RESPELLINGS = ["2*({0})/2", "({0}) + 1 - 1", "({0}) + {x} - {x}", "({0}) (1 + {x}^2)/(1 + {x}^2)"]
RESPELLINGS += ["-(-({0}))", "({0}) exp(0) + ln(1)", "max({0}, {0})", "({0})/3 + 2 ({0})/3"]
AVERAGED = ["E[{0}]", "({0}) + 0 E[{r}]", "({0}) + E[{r}] - E[{r}]", "({0}) E[1]", "({0}) + Var[1]"]
AVERAGED += ["({0}) + E[2 {r}] - 2 E[{r}]", "({0}) + E[Z]", "({0}) + E[(Z + 1)^2] - 2"]
AVERAGED += ["2 ({0}) P(Z > 0)", "({0}) + E[{r} - E[{r}]]"]
ASIDES = ["1 + 1 = 2", "0 < 1", "{x} + {x} = 2 {x}", "E[1] = 1", "E[2 {r}] = 2 E[{r}]", "E[Z] = 0"]
ASIDES += [
    "P({r} > E[{r}]) = 1/2",
    "P({r} > mu) = P(Z > 0)",
    "E[xbar] = mu",
    "Var[xbar] = sigma^2/n",
    "E[xbar - mu] = 0",
    "# by linearity",
    "mu^2 <= v",
]


def chain_paddings(stage, fill):
    sign, answer = stage.sign, stage.in_one_line()
    start, goal = stage.start, stage.goal
    for form in RESPELLINGS + AVERAGED:
        yield [f"= {form.format(start, **fill)}", *answer]
        yield [f"{sign} {form.format(goal, **fill)}", f"= {goal}", *answer[1:]]
    yield [f"= 2*({start})/2", f"{sign} 2*({goal})/2", f"= {goal}", *answer[1:]]
    yield [f"{sign.replace('<', '<=').replace('==', '=')} (({start}) + ({goal}))/2", *answer]
    yield [f"{goal} = 2*({goal})/2", *answer]
    yield [f"2 ({start}) {sign} 2 ({goal})", *answer]
    yield [f"let q = {goal}", f"{sign} q", f"= {goal}", *answer[1:]]
    yield [f"{sign} sup_{fill['x']} ({goal})", f"= {goal}", *answer[1:]]


def solve_paddings(stage, setting, fill):
    forms = ["2 ({0}) {1} 2 ({2})", "{0} + 1 {1} {2} + 1", "{0} - ({2}) {1} 0", "({0})/({2}) {1} 1"]
    forms += ["sigma ({0}) {1} sigma ({2})", "sigma ({0} - ({2})) {1} 0", "{0} = {2}"]
    padded = []
    for text in stage.start, stage.goal:
        sign = next(word for word in text.split() if word in ("<", "<=", ">", ">="))
        left, right = text.split(f" {sign} ")
        padded.append([form.format(left, sign, right) for form in forms])
    for before in padded[0]:
        yield from ([before, after, stage.goal] for after in padded[1])


def best_paddings(stage):
    x, goal = stage.unknown, stage.goal
    bound = ">=" if stage.seek == "least" else "<="
    lines = [f"{x} - ({goal}) = 0", f"2 {x} = 2 ({goal})", f"{x}^2 = ({goal})^2", f"f'({x}) = 0"]
    lines += [f"{x}/({goal}) = 1", f"f({x}) {bound} f({goal})", f"f'({x}) = 2 f'({x})/2"]
    lines += [f"= 2*({stage.start})/2", f"f'({goal}) = 0"]
    if goal != "m":  # there the function is this very square
        lines.append(f"({x} - ({goal}))^2 >= 0")
    lines += [f"f'({x}) = d/d{x} ({stage.start})", f"{x} (1 + v) = 1"]
    yield from ([line, f"{x} = {goal}"] for line in lines)


def paddings(stage, setting):
    random = [
        word for word in setting.laws if word in setting.unfolded(stage.opening(setting)).names
    ]
    fixed = sorted(
        stage.first(setting).value.names - {"e", "pi"}
        if isinstance(stage, ChainStage)
        else [stage.unknown]
    )
    fill = {"x": fixed[0], "r": (random or ["Z"])[0]}
    yield from ([aside.format(**fill), *stage.in_one_line()] for aside in ASIDES)
    yield stage.in_one_line() * 2
    if isinstance(stage, ChainStage):
        yield from chain_paddings(stage, fill)
    elif isinstance(stage, BestStage):
        yield from best_paddings(stage)
    else:
        yield from solve_paddings(stage, setting, fill)


def found(place):
    name, stage_id = place.split("/")
    proof = bundled(name)
    index = proof.index_of(stage_id)
    return proof, index, proof.stages[index]


@pytest.mark.parametrize("place", every(4, STAGES))
def test_the_bare_answer_is_true_and_finishes_only_a_stage_of_one_fact(place):
    proof, index, stage = found(place)
    standing = proof.standing(index, stage.in_one_line())
    assert all(line.outcome.accepted for line in standing.lines)
    assert standing.done == (place in ONE_FACT)
    assert any(line.why and line.why.is_leap for line in standing.lines) != standing.done


def test_those_are_at_most_a_fifth_of_the_stages():
    assert 5 * len(ONE_FACT) <= len(STAGES)


@pytest.mark.parametrize("place", ONE_FACT)
def test_and_they_do_not_print_their_answer(place):
    proof, index, stage = found(place)
    setting = proof.settings[index]
    answer = written(stage.target(setting).tree, setting.vocabulary)
    assert answer.replace(" ", "") not in stage.text.replace(" ", "")


@pytest.mark.parametrize("place", sampled(STAGES, "posterior-mean/best"))
def test_padding_never_changes_whether_a_stage_is_finished(place):
    proof, index, stage = found(place)
    tried = paddings(stage, proof.settings[index])
    readable = [x for x in tried if Verdict.UNREAD not in proof.standing(index, x).verdicts]
    changed = [x for x in readable if proof.standing(index, x).done != (place in ONE_FACT)]
    assert changed == []


@pytest.mark.parametrize("place", sampled(STAGES, "tail-bound/tail"))
def test_padding_and_a_leap_take_nothing_from_an_honest_route(place):
    proof, index, stage = found(place)
    padded = ["1 + 1 = 2", *stage.in_one_line()[:1], stage.start, *stage.solution]
    assert proof.standing(index, padded).done
