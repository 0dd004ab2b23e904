"""The document that a student hands in."""

import random
import re
import shutil
import subprocess

import pytest

from regretlab.checker.settings import SETTINGS
from regretlab.notation.sentences import runs
from regretlab.proofs import export
from regretlab.proofs.document import Problem, begun_in_the_course, document
from regretlab.proofs.files import bundled, bundled_texts, example_text, read_proof
from regretlab.proofs.sealing import seal_proof, sealed_proof
from regretlab.proofs.session import ProofSession
from regretlab.proofs.work import ProofWork, StageWork
from tests.support import sampled

AWKWARD = r"50% of & {y} \input{x} $\input{x}$ $a}$ <b>*a*</b> [1] ~^` Zoë: x̄₁ ≤ σ²√n, 数学 🎲"
needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX Live")


def problem(name, **entries):
    stages = {key.replace("_", "-"): StageWork(list(lines)) for key, lines in entries.items()}
    return Problem(bundled(name), ProofWork(stages))


def solved(proof):
    return Problem(proof, ProofWork({x.id: StageWork(list(x.solved())) for x in proof.stages}))


def compiled(whole, folder):
    (folder / "proofs.tex").write_text(export.latex(whole), "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "proofs.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1000:]
    return run.stdout


@pytest.mark.parametrize("name", sampled(list(bundled_texts()), "bias-and-variance"))
def test_a_finished_proof_concludes_each_part_and_has_no_word_of_typing(name):
    whole = document([solved(proof := bundled(name))])
    parts = zip(whole.sections[0].parts, proof.stages, strict=True)
    assert not whole.unfinished
    assert all(part.conclusion for part, stage in parts if hasattr(stage, "start"))
    assert not re.findall(r"\b[Tt]ype\b|muhat|xbar|You may", export.latex(whole))


def test_a_step_has_the_students_reason_or_else_the_facts_that_it_uses():
    lines = r"= Bias[\hat\mu_\alpha]^2 + Var[\hat\mu] \text{ (by part 1)}", "= 7"
    lines += ("= (1 - alpha)^2 mu^2 + alpha^2 v",)
    first, second = document([problem("shrinkage-risk", risk=lines)]).sections[0].parts[0].body
    assert first.reason == (("by part 1", False),)
    assert "variance of" in second.reason[0][0]
    assert "7" not in first.latex + second.latex


def test_unfinished_parts_are_named_but_an_optional_one_that_is_not_begun_is_left_out():
    problems = [problem("bias-and-variance", mean=["= Var[xbar]"]), problem("where-shrinkage-wins")]
    whole = document(problems)
    assert whole.unfinished == ["1(a)", "1(b)", "2"]
    assert export.markdown(whole).count("not finished") == 3


def test_a_part_stands_under_its_authors_number_in_a_pack_without_answers_too():
    text = example_text("mine").replace('kind = "chain"', 'kind = "chain"\nnumber = "4.ii"', 1)
    work = solved(read_proof(text)).work
    (section,) = document([Problem(sealed_proof(seal_proof(text)), work, "4")]).sections
    assert [part.number for part in section.parts[:2]] == ["4.ii", "4(b)"]
    assert section.parts[0].conclusion


@pytest.mark.parametrize(
    ("sentence", "formulas"),
    [
        (r"If $N \ll N^*$, we err.", [r"N \ll {N^*}"]),
        ("It falls as T -> inf. The inf is 0.", [r"T \to \infty"]),
        ("It costs $5, or $6 and/or a tenth.", []),
        ("Use muhat_1 (with sigma^2/N).", [r"\hat{\mu}_1", r"\sigma^{2} / N"]),
        ("A rate of T^(-1/3) is what I want.", ["T^{- 1 / 3}"]),
        (r"$\input{x}$ $\def\a{b}$ $\frac{1}$ $a}$", []),
    ],
)
def test_the_mathematics_in_a_sentence_is_typeset(sentence, formulas):
    typeset = runs(sentence, SETTINGS["etc"].vocabulary)
    assert [run for run, is_ours in typeset if is_ours] == formulas


def test_a_students_text_stays_text():
    whole = document([problem("best-exploration", trade_off=[AWKWARD])], AWKWARD)
    assert r"\input" not in export.latex(whole)
    assert r"50\% of \& \{y\} \textbackslash{}input\{x\}" in export.latex(whole)
    assert not re.search(r"(?<!\\)(?:<b>|\\input)", export.markdown(whole))


def test_only_an_unedited_export_may_be_replaced():
    text = export.latex(document([problem("shrinkage-risk")]))
    assert export.is_as_exported(text.encode())
    assert not export.is_as_exported(text.replace("shrinkage", "my").encode())


@needs_tex
@pytest.mark.exhaustive
def test_the_whole_course_compiles_and_no_line_runs_off_the_page(tmp_path):
    whole = document([solved(bundled(name)) for name in bundled_texts()], AWKWARD)
    assert "Overfull" not in compiled(whole, tmp_path)


@needs_tex
@pytest.mark.parametrize("seed", sampled(range(10), 0))
def test_any_sentence_compiles(seed, tmp_path):
    chance = random.Random(seed)
    bits = [*"$$$$^^__{}()[]|'&#%~\\ ,.xN12σ²√", r"\frac", r"\sqrt", r"\hat", r"\mathbb", r"\left"]
    bits += [r"\text{a b}", r"\end{document}", r"\sum", "muhat_SM", "N^*", "^^5c", r"\alpha", " "]
    sentences = ["".join(chance.choices(bits, k=chance.randrange(2, 9))) for _ in range(600)]
    paragraphs = [" and ".join(f"${x}$ or {x}" for x in sentences[i::20]) for i in range(20)]
    compiled(document([problem("best-exploration", trade_off=paragraphs)]), tmp_path)


SPLIT = r"\operatorname{bias}^{2} + variance"


def only_part(name, **entries):
    parts = document([problem(name, **entries)]).sections[0].parts
    return next(part for part in parts if part.body[1:] or part.is_finished)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (r"= Var[xbar] + Bias[xbar]^2 \qquad \blacksquare", SPLIT),
        (r"= Var[xbar] + \underbrace{Bias[xbar]^2}_{=0}", SPLIT),
        (r"= \underbrace{Var[xbar]}_{\sigma^2/n} + Bias[xbar]^2", SPLIT),
        (r"\overset{(a)}{=} Var[xbar] + Bias[xbar]^2 \quad \text{(by part 1)}", "by part 1"),
        (r"= Var[xbar] + Bias[xbar]^2 \quad \text{by part 1} \qquad \square", "by part 1"),
    ],
)
def test_a_label_or_an_end_mark_is_no_reason(line, reason):
    step, _ = only_part("shrinkage-on-the-line", mean=[line, "= v", "QED"]).body
    assert "".join(run for run, _ in step.reason) == reason


@pytest.mark.parametrize(
    ("line", "row"),
    [
        (r"\Delta^* = \sigma\sqrt{2/N}", r"{\Delta^*} = \sigma \sqrt{\frac{2}{N}}"),
        (r"f(\Delta) \le f(\Delta^*)", r"f(\Delta) \le f({\Delta^*})"),
        ("f'(Delta) = 0 where k = 1", r"f'(\Delta) = 0, \quad \text{where } k = 1"),
    ],
)
def test_a_row_keeps_its_stars_and_its_where(line, row):
    assert only_part("worst-gap", peak=[line]).body[-1].latex == row


@pytest.mark.parametrize(
    ("lines", "place"),
    [
        (["take mu = 0", "= alpha^2 v", "< v"], r"at \(\displaystyle \mu = 0\)."),
        (["R(muhat_alpha, 0) = alpha^2 v", "< v"], r"at \(\displaystyle \mu = 0\)."),
        (["<= (1 - alpha)^2 v + alpha^2 v", "< v"], r"whenever \(\displaystyle \mu^{2} \le v\)."),
    ],
)
def test_a_conclusion_says_where_it_was_shown(lines, place):
    assert place in export.latex(document([problem("where-shrinkage-wins", every_alpha=lines)]))


def test_a_short_chain_lines_up_and_stays_on_one_page():
    text = export.latex(document([solved(bundled("tail-bound"))]))
    first, second = re.findall(r"^\\(?:step|chain|link)\{.*", text, re.MULTILINE)
    assert first.startswith(r"\chain{2em}{\mathbb{P}(|\bar{x} - \mu| > \epsilon)}{= ")
    assert first.endswith(r"\nopagebreak")
    assert second.startswith(r"\link{\le ")


def test_estimation_comes_before_the_bandit():
    for name in "etc-regret", "shrinkage-risk", "regret-is-gap-times-pulls", "tail-bound":
        ProofSession.own(proof := bundled(name)).write(proof.stages[0].solution[0])
    names = [begun.proof.id for begun in begun_in_the_course()]
    assert names == ["tail-bound", "shrinkage-risk", "regret-is-gap-times-pulls", "etc-regret"]
