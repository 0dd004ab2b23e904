"""A student's own lines and remarks, as a LaTeX document and as Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass

from regretlab.checker.lines import Line, argument_in
from regretlab.notation.latex_text import as_latex, declarations
from regretlab.notation.prose import as_markdown, blocks
from regretlab.notation.writer import in_latex, latex_sign
from regretlab.proofs.session import ProofView
from regretlab.proofs.stages.base import Worked
from regretlab.proofs.stages.words import ExplainStage, ReasonStage


@dataclass(frozen=True)
class _Heading:
    text: str


@dataclass(frozen=True)
class _Prose:
    text: str
    is_task: bool = False


_Rows = list[str]
"""Of one aligned display."""
_Part = _Heading | _Prose | _Rows


def _parts(view: ProofView) -> Iterator[_Part]:
    proof = view.proof
    yield from _task(proof.heading.about)
    for index, (stage, standing) in enumerate(zip(proof.stages, view.standings, strict=True)):
        if type(stage) is not Worked:
            yield _Heading(f"Stage {index + 1}{'' if standing.done else ' (not finished)'}")
        yield from _task(stage.text)
        if isinstance(stage, Worked):
            heading = stage.heading(proof.settings[index])
            yield from _working(in_latex(heading) if heading else "", standing.lines)
        elif isinstance(stage, ReasonStage) and standing.done:
            yield from map(_Prose, stage.solved() or view.entries[index])
        elif isinstance(stage, ExplainStage):
            yield from map(_Prose, view.entries[index])


def _task(text: str) -> Iterator[_Prose]:
    return (_Prose(block.replace("**", ""), is_task=True) for block, _ in blocks(text))


def _working(heading: str, lines: tuple[Line, ...]) -> Iterator[_Part]:
    """Lines that were not accepted are left out. A remark ends a display."""
    rows = [f"& {heading}"] if heading else []
    for line in argument_in(lines):
        if line.resumes:
            rows.append(f"& {in_latex(line.resumes.tree)}")
        for said in line.statements:
            parts = [f"{sign} {member}".strip() for sign, member in said.latex]
            joined = 1 if said.continues else 2
            opening = [r"\quad" if said.continues else "", latex_sign(said.clause.joint)]
            opening.append(rf"\text{{{said.opening} }}" if said.opening else "")
            rows.append(" ".join(filter(None, ["&", *opening, *parts[:joined]])))
            rows += [rf"& \quad {part}" for part in parts[joined:]]
        if line.remark:
            yield from filter(None, (rows, _Prose(line.remark)))
            rows = []
    if rows:
        yield rows


def latex(view: ProofView) -> str:
    """It needs only amsmath, amssymb and iftex."""
    body = [rf"\section*{{{as_latex(view.proof.title)}}}"]
    for part in _parts(view):
        if isinstance(part, _Heading):
            body.append(rf"\subsection*{{{as_latex(part.text)}}}")
        elif isinstance(part, _Prose):
            text = as_latex(part.text)
            body.append(rf"\textsl{{{text}}}" if part.is_task else text)
        else:
            body.append("\\begin{align*}\n" + " \\\\\n".join(part) + "\n\\end{align*}")
    text = "\n\n".join(body).replace("\n\n\\begin{align*}", "\n\\begin{align*}")
    preamble = [r"\documentclass[11pt]{article}", r"\usepackage{amsmath,amssymb,iftex}"]
    preamble += [*declarations(text), r"\allowdisplaybreaks", r"\setlength{\parindent}{0pt}"]
    preamble += [r"\setlength{\parskip}{6pt}"]
    return "\n".join([*preamble, r"\begin{document}", "", text, "", r"\end{document}", ""])


def markdown(view: ProofView) -> str:
    body = [f"# {as_markdown(view.proof.title)}"]
    for part in _parts(view):
        if isinstance(part, _Heading):
            body.append(f"## {part.text}")
        elif isinstance(part, _Prose):
            body.append(("> " if part.is_task else "") + as_markdown(part.text))
        else:
            body.append("$$\n\\begin{aligned}\n" + " \\\\\n".join(part) + "\n\\end{aligned}\n$$")
    return "\n\n".join(body) + "\n"
