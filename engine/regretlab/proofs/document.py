"""What a handed-in document says, whatever it is written in."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from string import ascii_lowercase

from regretlab.checker.clauses import Clause
from regretlab.checker.lines import Line, argument_in
from regretlab.checker.reasons.words import reason
from regretlab.checker.settings import Setting
from regretlab.checker.statements import Statement, glossed, statement
from regretlab.errors import InputError
from regretlab.notation.prose import blocks
from regretlab.notation.sentences import Sentence, runs
from regretlab.notation.tree import Tree, name
from regretlab.notation.writer import in_latex, latex_sign
from regretlab.proofs.conclusions import at_its_choice, conclusion, marked_names
from regretlab.proofs.files import Proof, bundled, bundled_texts
from regretlab.proofs.marking import StageMark, mark_proof
from regretlab.proofs.session import own_work
from regretlab.proofs.stages.base import Posed, Stage, Worked
from regretlab.proofs.stages.chain import ChainStage
from regretlab.proofs.stages.words import ReasonStage
from regretlab.proofs.work import ProofWork

_FITS_IN_A_ROW = 60
_HOMEWORK_OPENS_WITH = (
    "bias-and-variance",
    "tail-bound",
    "sample-size",
    "shrinkage-risk",
    "where-shrinkage-wins",
    "shrinkage-on-the-line",
    "shrinkage-on-an-interval",
)
_END_MARK = re.compile(
    r"\s*(?:\\(?:(?:black)?square|qed(?:here)?|Box|checkmark)\b|[∎□■✓]|(?i:\bq\.?e\.?d\b\.?))"
)
_SIGN = r"[=<>≤≥≈→]|\\(?:[lg]eq?|approx|to|sim|in)(?![A-Za-z])"
# These mean something only on the brace or the sign that bore them: (a), = 0, σ²/n.
_A_LABEL = re.compile(
    rf"\W*(?:\w|[ivx]+|\d+|\\(?:ast|star|dagger))?\W*|[\s$]*(?:{_SIGN}).*|\$(?:(?!{_SIGN})[^$])*\$"
)


@dataclass(frozen=True)
class Problem:
    proof: Proof
    work: ProofWork
    number: str = ""
    """The instructor's. Without one it is numbered by its place."""

    @property
    def is_begun(self) -> bool:
        return any(stage.entries for stage in self.work.of(self.proof))


@dataclass(frozen=True)
class Step:
    latex: str
    goes_on: bool = False
    reason: Sentence = ()
    left: str = ""
    """As much of its LaTeX as stands before its first sign."""
    is_a_link: bool = False
    """It starts with a sign, which belongs under the first sign of its chain."""


@dataclass(frozen=True)
class Paragraph:
    sentence: Sentence


@dataclass(frozen=True)
class Part:
    number: str
    statement: tuple[Sentence, ...]
    body: tuple[Step | Paragraph, ...]
    conclusion: Sentence
    is_finished: bool


@dataclass(frozen=True)
class Section:
    number: str
    title: str
    about: tuple[Sentence, ...]
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Document:
    title: str
    author: str
    sections: tuple[Section, ...]

    @property
    def unfinished(self) -> list[str]:
        """The number of each such part, in full."""
        parts = (part for section in self.sections for part in section.parts)
        return [part.number for part in parts if not part.is_finished]


def begun_in_the_course() -> list[Problem]:
    """In the homework's order, which has estimation before the bandit."""
    names = dict.fromkeys([*_HOMEWORK_OPENS_WITH, *bundled_texts()])
    problems = (Problem(x, own_work(x).work) for x in map(bundled, names))
    return [problem for problem in problems if problem.is_begun]


def document(problems: Sequence[Problem], author: str = "", title: str = "Proofs") -> Document:
    """It checks every line, so it is slow, and safe in another thread."""
    sections = (_section(x, x.number or str(place)) for place, x in enumerate(problems, 1))
    return Document(title, author, tuple(sections))


def _section(problem: Problem, number: str) -> Section:
    proof = problem.proof
    staged = zip(proof.stages, proof.settings, mark_proof(proof, problem.work), strict=True)
    kept = [(stage, x, mark) for stage, x, mark in staged if mark.entries or not stage.optional]
    parts = []
    for stage, setting, mark in kept:
        letter = f"({ascii_lowercase[proof.stages.index(stage)]})" if kept[1:] else ""
        parts.append(_part(stage.number or number + letter, stage, setting, mark))
    setting = proof.settings[0]
    about = _paragraphs(proof.heading.about, setting) if not proof.stages[0].statement else ()
    return Section(number, proof.title, about, tuple(parts))


def _part(number: str, stage: Stage, setting: Setting, mark: StageMark) -> Part:
    standing, ending = mark.standing, Sentence()
    if isinstance(stage, Worked):
        heading = stage.heading(setting)
        is_given = heading and (not stage.statement or not isinstance(stage, ChainStage))
        body = tuple(_working(stage, heading, standing.lines, shows_the_start=bool(is_given)))
        if isinstance(stage, Posed) and standing.done and not stage.conclusion:
            ending = conclusion(stage, setting, standing)
    else:
        texts = mark.entries
        if isinstance(stage, ReasonStage):
            earning = [option.text for option in stage.options if option.earns]
            texts = tuple(text for text in texts if text in earning) or texts[-1:] * standing.done
        body = tuple(Paragraph(_sentence(text, setting)) for text in texts)
    if standing.done and stage.conclusion:
        ending = _sentence(stage.conclusion, setting)
        if ending and isinstance(stage, ChainStage) and stage.chooses:
            ending = at_its_choice(ending, stage, setting, standing)
    is_finished = standing.done or type(stage) is Worked
    return Part(
        number, _paragraphs(stage.statement or stage.text, setting), body, ending, is_finished
    )


def _working(
    stage: Worked, start: Tree | None, lines: tuple[Line, ...], *, shows_the_start: bool
) -> Iterator[Step | Paragraph]:
    """Lines that were not accepted are left out. Each chain shows what it goes on from."""
    above, is_in_view = start, shows_the_start
    if start and shows_the_start:
        left = in_latex(start.args[0]) if start.op == "=" else ""
        yield Step(in_latex(start), left=left)
    for line in argument_in(lines):
        if not line.statements:
            remark = _without_end_marks(line.remark)
            yield from [Paragraph(_sentence(remark, line.setting))] if remark else []
            continue
        if line.resumes and line.resumes.tree != above:
            above, is_in_view = line.resumes.tree, False
        steps = list[Step]()
        for typed, glosses in (claims := [*glossed(line.statements)]):
            is_a_witness = stage.names_a_place(typed) and not typed.clause.place
            said = replace(typed, clause=Clause(place="at")) if is_a_witness else typed
            shown_above = above if said.continues and not is_in_view else None
            steps += _steps(_with_its_stars(said), shown_above, glosses)
            is_in_view = not (said.by_let or said.clause.takes or said.law or said.clause.place)
            above = said.members[-1] if is_in_view else above
        place = 0 if len(claims) == 1 else len(steps) - 1
        steps[place] = replace(steps[place], reason=_reason(line))
        yield from steps


def _with_its_stars(said: Statement) -> Statement:
    """N* is checked as N, so it is read again as a name of its own."""
    marked = {x: word for word in said.setting.also_written for x in marked_names(said, word)}
    if not marked:
        return said
    apart = replace(said.setting, also_written={})
    for typed, word in marked.items():
        apart = apart.defining(name(typed), name(word))
    with suppress(InputError):
        if (again := statement(said.clause, apart)).signs == said.signs:
            return replace(said, members=again.members)
    return said


def _links(said: Statement) -> list[str]:
    return [f"{sign} {member}".strip() for sign, member in said.latex]


def _steps(said: Statement, above: Tree | None, glosses: list[Statement]) -> Iterator[Step]:
    """A long line has a row for each link."""
    links = _links(said)
    if where := r" \text{ and } ".join(" ".join(_links(gloss)) for gloss in glosses):
        links[-1] += rf", \quad \text{{where }} {where}"
    words = [latex_sign(said.clause.joint), rf"\text{{{said.opening} }}" if said.opening else ""]
    first = len(links) if len(said.text) < _FITS_IN_A_ROW else 1 if said.continues else 2
    opening = [*words, in_latex(above) if above else ""]
    row = " ".join(filter(None, [*opening, *links[:first]]))
    left = " ".join(filter(None, opening if said.continues else [*opening, links[0]]))
    goes_on = (said.continues and not above) or bool(said.clause.joint)
    yield Step(row, goes_on, left=left, is_a_link=not left)
    yield from (Step(link, goes_on=True, is_a_link=True) for link in links[first:])


def _without_end_marks(words: str) -> str:
    """A finished part has its own."""
    words = re.sub(r"\$\s*\$", "", _END_MARK.sub("", words)).strip()
    return words if re.search(r"\w", words) else ""


def _reason(line: Line) -> Sentence:
    """The student's own, unless it is only a label such as (a), or names the wrong fact."""
    parts = map(_without_end_marks, line.reason.split("; "))
    own = "; ".join(part for part in parts if not _A_LABEL.fullmatch(part))
    is_their_own = re.search(r"\w{4}|\$|[<>=≤≥]", own) and not (line.why and line.why.miscalled)
    return _sentence(own if is_their_own else reason(line.why), line.setting)


def _paragraphs(text: str, setting: Setting) -> tuple[Sentence, ...]:
    return tuple(_sentence(block.replace("**", ""), setting) for block, _ in blocks(text))


def _sentence(text: str, setting: Setting) -> Sentence:
    return tuple(run for run in runs(" ".join(text.split()), setting.vocabulary) if run[0])
