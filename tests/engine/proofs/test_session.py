import random
from pathlib import Path

import pytest

from regretlab import InputError
from regretlab.checker import words
from regretlab.checker.outcomes import Note
from regretlab.classroom.assignment import open_assignment, read_assignment
from regretlab.classroom.session import AssignmentSession
from regretlab.classroom.student import Student
from regretlab.proofs import export
from regretlab.proofs.document import Problem, document
from regretlab.proofs.files import bundled, bundled_texts, example_text, read_proof
from regretlab.proofs.session import ProofSession
from regretlab.proofs.stages.words import ReasonStage
from tests.engine.proofs.routes import ROUTES
from tests.support import full_disk, sampled


def opened(name="shrinkage-risk", *lines):
    session = ProofSession.own(bundled(name))
    for line in lines:
        session.write(line)
    return session


def entries(session):
    return (view := session.view()).entries[view.index]


def exported(session):
    return document([Problem(session.proof, session.kept.work)])


def finish(session, routes=None):
    for index, stage in enumerate(session.proof.stages):
        session.open(index)
        if isinstance(stage, ReasonStage):
            session.pick([option.answer for option in stage.options].index(True))
        else:
            for line in (routes or {}).get(stage.id) or stage.solved():
                session.write(line)
    return session


def test_lines_are_saved_edited_inserted_deleted_and_undone():
    session, seen = opened("shrinkage-risk", "a", "b"), []
    for change in (
        lambda: session.write("A", 0),
        lambda: session.write("c", 1, insert=True),
        lambda: session.write("", 2),
        session.clear,
    ):
        seen.append(entries(session))
        change()
        assert entries(opened()) == entries(session)
    assert seen == [("a", "b"), ("A", "b"), ("A", "c", "b"), ("A", "c")]
    for earlier in reversed(seen):
        session.undo()
        assert entries(opened()) == earlier


@pytest.mark.parametrize(
    ("typed", "insert", "kept"),
    [
        ("One, better.", False, ("One, better.", "Two.")),
        ("One.", False, ("One.", "Two.")),
        ("", False, ("One.", "Two.")),
        ("Nought.", True, ("Nought.", "One.", "Two.")),
    ],
)
def test_leaving_in_the_middle_of_a_paragraph_keeps_it_once(typed, insert, kept):
    session = ProofSession.own(read_proof(example_text("own")), bundled=False)
    session.open(4)
    session.write("One.")
    session.write("Two.")
    session.put_aside(typed, 0, insert=insert)
    assert session.view().entries[4] == kept


def test_a_failed_save_loses_nothing_and_a_damaged_file_is_left(home):
    session = opened()
    with full_disk():
        session.write("a")
    assert "No space" in session.view().not_saved
    session.write("b")
    assert entries(opened()) == ("a", "b")
    (path := home / "proofs" / "shrinkage-risk.json").write_text("{")
    assert ("damaged" in opened("shrinkage-risk", "c").view().not_saved, path.read_text()) == (
        True,
        "{",
    )


def test_a_line_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit of 800"):
        opened("shrinkage-risk", "x" * 801)


def test_hints_come_in_steps_and_then_the_solution_unless_it_is_withheld():
    session, seen = opened(), []
    for _ in range(5):
        session.ask_hint()
        seen.append((hint := session.view().hint) and hint.is_line)
    assert seen == [False, False, None, True, True]
    assert len(ProofSession(session.proof, session.kept, solutions=False).hints) == 2


def test_the_model_answer_follows_the_students_own():
    (session := opened("best-exploration")).open(2)
    assert session.view().standings[2].author_says == ""
    session.write("Too few is risky.")
    assert "far fewer pulls" in session.view().standings[2].author_says
    assert "far fewer pulls" not in export.markdown(exported(session))


WEEK = """id = "week"
title = "Proofs"
task = [
    { kind = "proof", name = "best-exploration", points = 4 },
    { kind = "proof", file = "own.toml", points = 2 },
    { kind = "lab", name = "worst-gap", points = 1 },
]"""


def test_a_proof_is_set_marked_by_stage_handed_in_and_carried_on(tmp_path, monkeypatch):
    week = read_assignment(WEEK, lambda _: example_text("own"))
    session = AssignmentSession(week, Student("7", "Ann"), Path("week.toml"))
    from_the_lab = session.open(2).open_proof(bundled("best-exploration"))
    for line in ROUTES["best-exploration"]["best"]:
        from_the_lab.write(line)
    finish(session.open(1))
    session.hand_in(tmp_path)
    monkeypatch.setenv("REGRETLAB_HOME", str(tmp_path / "elsewhere"))
    carried, hand_in = open_assignment(session.view().written)
    (elsewhere := AssignmentSession(carried, hand_in.student, tmp_path)).absorb(hand_in)
    marks = elsewhere.view().marked.tasks
    assert [(one.points, one.status) for one in marks[:2]] == [
        (2, "1 of 2 marked stages"),
        (2, "4 of 4 marked stages"),
    ]
    assert list(week.mistakes_met([week.seed_for(hand_in.student)])) == []


@pytest.mark.parametrize("seed", sampled(range(10), 0))
def test_no_lines_can_stop_a_proof_from_being_marked_or_exported(seed):
    chance = random.Random(seed)
    forms = [
        "= {}",
        "<= {}",
        "> {}",
        "-> {}",
        "≈ {}",
        "{} = {}",
        "{} < {}",
        "{0} < {1} and {1} = {0}",
    ]
    forms += [
        "q = {}",
        "let q = {}",
        "q = ({} < {})",
        "g(u) = u {}",
        "g'({})",
        "{} ~ N({}, 1)",
        "Z = {}",
    ]
    parts = [
        "{}",
        "{}",
        "E[{}]",
        "({})^2",
        "exp({})",
        "1/{}",
        "sup_mu {}",
        "d/dn {}",
        "1{{{} > 0}}",
    ]
    for name in chance.sample(list(bundled_texts()), 5):
        session = opened(name)
        for index, setting in enumerate(session.proof.settings):
            session.open(index)
            words = [*setting.vocabulary.symbols, "q", "0", "2"]
            for _ in range(8):
                quantities = (chance.choice(parts).format(chance.choice(words)) for _ in range(2))
                session.write(chance.choice(forms).format(*quantities))
        assert not any(
            standing.done and stage.MARKED
            for stage, standing in zip(session.proof.stages, session.view().standings, strict=True)
        )
        assert "\\end{document}\n" in export.latex(exported(session))


@pytest.mark.parametrize(
    ("then", "kept"), [("= Var[alpha xbar] + (alpha - 1)^2 mu^2", False), ("= 3 + 4", True)]
)
def test_a_line_with_no_sign_that_leaves_the_chain_says_so_and_is_exported_only_if_used(then, kept):
    session = ProofSession.own(bundled("shrinkage-risk"))
    session.write("7")
    session.write(then)
    stray, following = session.view().standings[0].lines
    assert stray.outcome.note is Note.ON_THE_SIDE
    assert following.outcome.accepted
    assert (r"\displaystyle 7$" in export.markdown(exported(session))) == kept


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("E(xbar - mu)^2 = sigma^2/n", "holds"),
        ("E(xbar − μ)² = 0", "unread"),
        (r"\mathbb{E}\left(\bar{x} - \mu\right)^2 = 0", "unread"),
        ("E((xbar - mu)^2) = sigma^2/n", "holds"),
        ("E[xbar - mu]^2 = 0", "holds"),
        ("E(xbar)^2 = mu^2", "holds"),
    ],
)
def test_a_power_after_a_round_expectation_is_inside_it_if_that_is_true(line, verdict):
    session = ProofSession.scratch("mean")
    session.write(line)
    (outcome,) = (one.outcome for one in session.view().standings[0].lines)
    assert outcome.finding.verdict == verdict
    assert ("is ambiguous" in words.says(outcome)) == (verdict == "unread")
