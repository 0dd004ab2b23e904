import pytest
from msgspec.structs import replace

from regretlab import InputError
from regretlab.labs import check_lab
from regretlab.labs.checking import mistakes_in, mistakes_with
from regretlab.labs.files import bundled, bundled_texts, example_text, read_lab
from regretlab.labs.results import credit, step_results
from regretlab.labs.steps.typed import Number
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt, LabWork, StepWork
from regretlab.store.toml_files import toml_text

EXAMPLE = example_text("mine")
LAB = read_lab(EXAMPLE)
STEPS = {step.id: step for step in LAB.steps}


def changed(old, new):
    assert EXAMPLE.count(old) == 1
    return EXAMPLE.replace(old, new)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("minutes = 5", "minutes = ", "not valid TOML: Invalid value (at line 5"),
        ("minutes = 5", 'minutes = "5"', "minutes: Expected `int`, got `str`"),
        ("version = 1", "version = 3", "A newer regretlab"),
        ('"sigma^2/n"', '"sigma^2/m"', "numbers.v: a formula cannot use 'm'"),
        ("sigma = [1.5, 2]", "sigma = [1.5, 2]\nN = 3", "numbers.N: the name N is taken"),
        (
            'kind = "order"',
            'kind = "sort"',
            "step 7 (prove): kind: it cannot be 'sort'; choose text,",
        ),
        ('kind = "order"', "", "step 7 (prove): kind: it is missing; choose text,"),
        ('kind = "order"', "kind = [1]", "step 7 (prove): kind: it cannot be [1]; choose text,"),
        ('"Put this proof in order."', '" "', "step 7 (prove): text: expected some text in quotes"),
        ('id = "prove"', 'id = "why"', "step 7 (why): id: an earlier step"),
        ('id = "prove"', 'id = "Prove it"', "step 7 (Prove it): id: expected lower-case letters"),
        ('solution = "', 'soluton = "', "step 4 (compute): it cannot have the field `soluton`"),
        ("{n} draws", "{m} draws", "step 1 (welcome): text: a formula cannot use 'm'"),
        ("{n} draws", "{n draws", "step 1 (welcome): text: a { has no partner"),
        ("{n} draws", "{eval(1)}", "text: a formula cannot use 'eval'"),
        ("{n} draws", "{n.real}", "text: a formula cannot use '.'"),
        ('"shrink:0.8"', '"shrunk:0.8"', "step 2 (guess): show: rule: 'shrunk:0.8' is not"),
        ('"risk < v"', '"risk > v"', "step 2 (guess): claims 1: 'risk > v' is false"),
        ('"risk < v"', '"n < 10"', "is false (when n = 10, sigma = "),
        ("start = 1.1", "start = 0.9", "step 3 (tune): goal: it is already met"),
        ("step = 0.01", "step = 1e-9", "step 3 (tune): sliders.alpha: its step must give"),
        ('"1/(1 + v)"', "1.2", "step 3 (tune): goal: it is not met by reach"),
        ('{ alpha = "1/', '{ a = "1/', "step 3 (tune): reach: there is no slider a"),
        ("0.5, 0, 0, n, sigma", "0.5, 0, n", "step 4 (compute): answer: affine_risk takes 5"),
        ('"0.5 v"', '"0.251 v"', "step 4 (compute): slips 1: it cannot be told from answer"),
        ("alpha^2 v", "alpha^2 w", "step 5 (in-general): answer: a formula cannot use 'w'"),
        ("mu = [-2, 2]", "mu = [2, -2]", "step 5 (in-general): symbols.mu: give a lower end"),
        (
            'μ.", answer = true,',
            'μ.",',
            "step 6 (why): options: one must have answer = true, not 0",
        ),
        (
            '{ text = "x̄ has',
            '{ txt = "x̄ has',
            "step 8 (find): lines 1: it cannot have the field `txt`",
        ),
    ],
)
def test_a_mistake_is_named_by_step_and_field(old, new, message):
    (found,) = check_lab(changed(old, new))
    assert message in found


def test_mistakes_in_several_steps_are_all_named():
    text = changed("{n} draws", "{m}").replace("alpha^2 v", "w")
    assert [found[:6] for found in check_lab(text)] == ["step 1", "step 5"]


def test_every_listed_value_is_tried_however_few_the_seeds():
    lab = read_lab(changed("n = [4, 5, 8, 10]", "n = [4, 5, 8, 10, 0.5]"))
    assert Variant(lab, 0).scope.numbers["n"] != 0.5
    assert mistakes_in(lab, [0])[0].when["n"] == 0.5


def test_a_student_meets_only_the_mistakes_in_their_own_numbers():
    lab = read_lab(changed("n = [4, 5, 8, 10]", "n = [4, 5, 8, 10, 0.5]"))
    for seed in range(20):
        assert bool(mistakes_with(lab, [Variant(lab, seed)])) == (
            Variant(lab, seed).scope.numbers["n"] == 0.5
        )


def test_a_word_of_the_formula_language_is_not_a_name():
    (found,) = check_lab(changed("sigma = [", "else = 2\nsigma = ["))
    assert "the name else is taken" in found


def test_a_slider_stops_short_of_its_end_rather_than_pass_it():
    lab = read_lab(changed("high = 1.2, step = 0.01", "high = 1.3, step = 0.15"))
    assert Variant(lab, 0).sliders(lab.steps[2])["alpha"].stops[-1] == 1.2


def test_zero_is_right_when_only_rounding_is_left():
    step = replace(STEPS["compute"], answer="3*0.1 - 0.3")
    verdicts = [step.mark(Variant(LAB, 0), Attempt(text=typed)) for typed in ("0", "1e-9")]
    assert [one.right for one in verdicts] == [True, False]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(encoding):
    for text in (EXAMPLE, *bundled_texts().values()):
        assert read_lab(toml_text(text.replace("\n", "\r\n").encode(encoding))) == read_lab(text)


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("(1−α)²μ² + α²v", True),
        ("mu^2 - 2 alpha mu^2 + alpha**2 (mu*mu + V)", True),
        ("[(alpha - 1) mu]^2 + v alpha^2", True),
        ("(1-alpha)^2 mu^2 + alpha v", False),
        ("(1-alpha)^2 mu^2 + alpha^2 v + 0.0001", False),
        ("sqrt(mu)^4 (1-alpha)^2 + alpha^2 v", False),
    ],
)
def test_any_equivalent_formula_passes(typed, right):
    assert STEPS["in-general"].mark(Variant(LAB, 0), Attempt(text=typed)).right == right


def test_a_number_has_a_tolerance_and_a_slip_has_a_name():
    variant, step = Variant(LAB, 0), STEPS["compute"]
    answer = variant.scope.value("v/4")
    verdicts = [step.mark(variant, Attempt(text=f"{answer}*{k}")) for k in (0.9901, 1.011, 2)]
    assert [(one.right, one.slip) for one in verdicts] == [
        (True, ""),
        (False, ""),
        (False, "α for α²"),
    ]


@pytest.mark.parametrize(
    ("step", "typed"), [("compute", "1,500"), ("compute", ""), ("in-general", "x +")]
)
def test_what_cannot_be_read_is_not_an_answer(step, typed):
    with pytest.raises(InputError):
        STEPS[step].mark(Variant(LAB, 0), Attempt(text=typed))


def test_typing_is_echoed_as_read():
    assert STEPS["compute"].echo(Variant(LAB, 0), "2 Φ(0)/0,8") == "2Φ(0)/0.8 = 1.25"
    assert STEPS["in-general"].echo("2e^(-α)μ² + 10.0v") == "2e^(−α)μ² + 10v"


def test_a_seeds_numbers_are_pinned():
    assert [Variant(LAB, seed).scope.numbers["n"] for seed in range(6)] == [5, 5, 8, 10, 8, 8]


def test_progress_survives_an_edit():
    variant = Variant(LAB, 7)
    work = LabWork(7, {s.id: StepWork([s.solution(variant)]) for s in LAB.steps})
    head, first, *rest = (
        changed("The bias grows", "Its bias grows")
        .replace("n = [4, 5, 8, 10]", "extra = [1, 2]\nn = [10, 8, 5, 4]")
        .replace('{ text = "x̄" }, ', '{ text = "Neither" }, { text = "x̄" }, ')
        .split("[[step]]")
    )
    new = '\nid = "new"\nkind = "number"\ntext = "1 + 1?"\nanswer = 2\n'
    edited = read_lab("[[step]]".join([head, new, *reversed(rest)]))
    found = step_results(edited, work)
    assert ([one.done for one in found], "welcome" in first) == ([False] + [True] * 7, True)
    assert credit(edited, found) == 6 / 7


MANY_MISTAKES = """
id = "Bad Id"
title = "Many"
minutes = 0
[numbers]
a = "1 +"
b = "2a"
c = "ceil(2.5)"
[[step]]
id = "form"
kind = "number"
txet = "?"
answer = "b"
tolerance = 9
[[step]]
id = "formulas"
kind = "number"
text = "{nobody}"
answer = "sqr(b)"
slips = [{ answer = "b/", name = "Cut short" }]
[[step]]
id = "sound"
kind = "number"
text = "{b}"
answer = "a + c"
whole = true
[[step]]
id = "claims"
kind = "text"
text = "."
claims = ["1 > 2", "2 > 3"]
"""


def test_one_run_names_every_mistake_and_none_that_follows_from_another():
    expected = [
        *("id: ", "minutes: "),
        *("(form): it cannot have the field `txet`", "(form): tolerance", "needs the field `text`"),
        *("numbers.a: ", "numbers.c: a formula cannot use 'ceil' (did you mean round_up?)"),
        *("(formulas): text: ", "'sqr' (did you mean sqrt?)", "(formulas): slips 1: "),
        *("claims 1: ", "claims 2: "),
    ]
    found = check_lab(MANY_MISTAKES)
    assert all(part in mistake for part, mistake in zip(expected, found, strict=True)), found


def test_a_ridge_penalty_may_be_called_lambda():
    text = """
    id = "ridge"
    title = "Ridge"
    minutes = 1
    numbers = { lambda = [1, 3] }
    [[step]]
    id = "factor"
    kind = "formula"
    text = "With λ = {lambda} or any other, what multiplies x̄?"
    symbols = { lambda = [0.1, 5] }
    answer = "1/(1 + lambda)"
    """
    assert check_lab(text) == []
    variant = Variant(lab := read_lab(text), 0)
    assert lab.steps[0].mark(variant, Attempt("1 - λ/(λ + 1)")).right


@pytest.mark.parametrize("seed", range(6))
def test_the_stop_nearest_a_worked_out_crossing_meets_its_goal(seed):
    variant = Variant(lab := bundled("bias-and-variance"), seed)
    (step,) = (one for one in lab.steps if one.id == "curve")
    crossing = variant.scope.value("a sqrt(v)/(1 - a)")
    met = [
        step.mark(variant, Attempt(sliders={"truth": crossing + by})).right
        for by in (-0.15, 0, 0.2)
    ]
    assert met == [False, True, False]


@pytest.mark.parametrize(("typed", "close"), [("0.507", True), ("0.52", False)])
def test_a_number_just_outside_its_tolerance_is_told_to_keep_digits(typed, close):
    step = Number(id="a", text="?", answer=0.5)
    assert bool(step.advice(Variant(bundled("coins"), 0), Attempt(typed))) == close
