import json

import pytest
from msgspec.structs import replace

from regretlab import InputError
from regretlab.duel.campaign import LEVELS
from regretlab.duel.level import DuelProgress
from regretlab.labs.files import bundled
from regretlab.labs.steps.algebra import Algebra
from regretlab.labs.steps.base import Advice, Off
from regretlab.labs.steps.typed import Number
from regretlab.labs.variant import Variant
from regretlab.labs.work import WORK_FORMAT, Attempt

SHRINKAGE = Variant(bundled("shrinkage"), 0)
STEPS = {step.id: step for step in SHRINKAGE.lab.steps}


def formula(answer, **symbols):
    return Algebra(id="a", text="?", answer=answer, symbols=symbols)


def number(answer):
    return Number(id="a", text="?", answer=answer)


def mark(step, text):
    return step.mark(SHRINKAGE, Attempt(text=text))


@pytest.mark.parametrize(
    ("step", "text", "right"),
    [
        (formula("2^n - 1", n=(2, 100)), "2^n", False),
        (formula("2^n - 1", n=(200, 300)), "2^n", False),
        (formula("2^n - 1", n=(2, 100)), "(2^(n/2) - 1)(2^(n/2) + 1)", True),
        (formula("phi(-8x) + x", x=(1, 2)), "x", False),
        (formula("0.3333333x", x=(1, 2)), "x/3", True),
        (formula("2 sigma^2/eps^2", sigma=(1, 2), eps=(0.1, 1)), "n ≥ 2σ²/eps²", True),
        (formula("x > 0", x=(-1, 1)), "x >= 0", True),
        (number("phi(-8)"), "0", False),
        (number("1 - phi(9)"), "0", False),
        (number("tail(8, 1, 1)"), "0", False),
        (number("v - sigma^2/n"), "0", True),
        (number("tail(1, 1, 1) - 2 phi(-1)"), "0", True),
        (STEPS["best"], "n/(n+sigma^2)", True),
        (STEPS["cutoff"], "(1-v)/(1+v)", True),
        (STEPS["cutoff"], "α = (1 − v)/(1 + v)", True),
        (STEPS["cutoff"], "1/(1+v)", False),
        (formula("a^2", a=(0, 1)), r"R(\hat\mu_\alpha, \mu) = a^2", True),
        (formula("a^2", a=(0, 1)), r"$\mathcal{R}'(\hat{\mu}_{\mathrm{SM}}) &= a^2$", True),
        (formula("a^2", a=(0, 1)), r"\mathbb{E}[R_T] \le a^2", True),
        (formula("a^2", a=(0, 1)), r"P(|\bar X - \mu| \ge \epsilon) \leq a^2", True),
        (formula("a^2", a=(0, 1)), r"R(\hat\mu_\alpha, \mu) = a", False),
        (number("0.25"), r"R(\hat\mu_{\rm SM}, 0) = \frac14", True),
    ],
)
def test_marks(step, text, right):
    assert mark(step, text).right == right


def test_a_rounded_constant_is_named():
    step = formula("sigma sqrt(2/N)", N=(2, 100), sigma=(0.3, 3))
    assert mark(step, "1.414σ/√N").advice == Advice(Off.ROUNDED_CONSTANT)
    assert mark(step, "1.5σ/√N").advice is None


def test_a_number_may_use_only_what_its_step_defines():
    with pytest.raises(InputError, match="not a number"):
        mark(STEPS["cutoff"], "sigma")


def stored(version, **attempt):
    steps = {"a": {"attempts": [attempt]}}
    record = {"format": "regretlab.lab-work", "version": version, "seed": 0, "steps": steps}
    return WORK_FORMAT.decode(json.dumps(record))


OLD_SPELLINGS = pytest.mark.parametrize(
    ("step", "text"),
    [
        (number("phi(1)"), "φ(1)"),
        (number("phi(1)"), "ϕ(1)"),
        (number(10), "2·5"),
        (number(3.5), "4⁻½"),
        (formula("2n + n^2", n=(3, 9)), "2ⁿ + n²"),
    ],
)


@OLD_SPELLINGS
@pytest.mark.parametrize(("version", "flag"), [(1, {}), (2, {"lenient": True})])
def test_an_answer_typed_under_version_1_keeps_its_meaning(step, text, version, flag):
    work = stored(version, text=text, **flag)
    assert step.result(SHRINKAGE, work.at("a")).done
    assert WORK_FORMAT.decode(WORK_FORMAT.encode(work)) == work


@OLD_SPELLINGS
@pytest.mark.parametrize("version", [2, 3])
def test_an_answer_typed_since_is_left_as_it_is(step, text, version):
    work = stored(version, text=text)
    assert work.at("a").attempts == [Attempt(text)]
    assert not step.result(SHRINKAGE, work.at("a")).done


@pytest.mark.parametrize("attempt", [{"text": "(1−α)²μ³"}, {"text": "0.8·x̄", "picks": (1,)}])
def test_an_option_and_a_spelling_that_still_means_the_same_are_not_migrated(attempt):
    assert stored(1, **attempt).at("a").attempts == [Attempt(**attempt)]


@pytest.mark.parametrize(
    ("step", "text"), [(formula("2^n - 1", n=(50, 100)), "2^n"), (number("phi(-8)"), "0")]
)
def test_an_old_answer_is_judged_like_any_other(step, text):
    assert not step.result(SHRINKAGE, stored(1, text=text).at("a")).done


def test_an_instructors_spellings_keep_their_meaning():
    assert mark(number("2·5 φ(0)"), "5").right
    step = formula("2·5 φ(x)", x=(0, 1))
    assert step.mark(SHRINKAGE, step.solution(SHRINKAGE)).right
    assert mark(replace(step, answer="2·5 x"), "10x").right


def test_a_medal_won_with_such_a_spelling_stays(home):
    level = next(level for level in LEVELS if level.id == "any-rule")
    entry = {"choice": "formula:φ(2·1 (x - 0.5))"}
    (home / "duel").mkdir(parents=True)
    stored = {"format": "regretlab.duel", "version": 1, "level": level.id, "entry": entry}
    (home / "duel" / "any-rule.json").write_text(json.dumps(stored))
    assert DuelProgress().best(level).medal.name == "SILVER"
