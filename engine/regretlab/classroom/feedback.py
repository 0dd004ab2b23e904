"""A page for each student, with their answers and marks in each task that they began."""

import hashlib
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.changes import changes_since
from regretlab.classroom.pile import Person
from regretlab.classroom.student import Student
from regretlab.notation.prose import as_markdown
from regretlab.store import files
from regretlab.store.toml_files import id_from


def page(assignment: Assignment, person: Person) -> str:
    body = "\n\n".join(_blocks(assignment, person)) + "\n\n"
    return body + _seal(body)


def write_pages(assignment: Assignment, people: list[Person], folder: Path) -> list[Path]:
    """Return the pages left from before. No edited page is replaced. It may raise OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    written: set[Path] = set()
    for person in sorted(people, key=lambda person: person.in_conflict):
        student = Student(person.enrolled.ids[0][:100], "-") if person.enrolled else person.student
        name = unicodedata.normalize("NFKD", str(person.enrolled or person.student.name))
        name = id_from(name.encode("ascii", "ignore").decode(), "student")
        stem = f"{assignment.id}-{student.file_stem}-{name}"
        stem = f"{stem}-in-conflict" if person.in_conflict else stem
        text = page(assignment, person)
        may_take = partial(_may_stand_for, text, written)
        path = files.free_name(folder / f"{stem}.md", may_take)
        if not path.exists() or is_untouched_page(path):
            files.write(path, text)
        written.add(path)
    return sorted(set(pages_in(assignment, folder)) - written)


def _may_stand_for(text: str, taken: set[Path], path: Path) -> bool:
    """An untouched page is replaced. One with notes added is kept, if it is still up to date."""
    return path not in taken and (is_untouched_page(path) or text[-_SEAL_LENGTH:] in _read(path))


def pages_in(assignment: Assignment, folder: Path) -> Iterator[Path]:
    return folder.glob(f"{assignment.id}-id-*.md")


def is_untouched_page(path: Path) -> bool:
    text = _read(path)
    return text[-_SEAL_LENGTH:] == _seal(text[:-_SEAL_LENGTH])


def _read(path: Path) -> str:
    """An editor may have saved it with a byte-order mark, or with Windows' line ends."""
    with suppress(OSError):
        return path.read_text("utf-8-sig", errors="replace")
    return ""


def _seal(body: str) -> str:
    return f"<!-- regretlab feedback {hashlib.sha256(body.encode()).hexdigest()[:12]} -->\n"


_SEAL_LENGTH = len(_seal(""))


def _blocks(assignment: Assignment, person: Person) -> Iterator[str]:
    student = person.known_as
    yield f"# {as_markdown(assignment.title)}"
    who = as_markdown(f"{student.name}, ID {student.id}")
    score = f"**{person.score:g} of {assignment.points:g} points**"
    yield f"{who}: {score}" + (" so far, with some undecided" if person.undecided else "")
    if len(person.papers) > 1:
        yield f"You handed in {len(person.papers)} files. Your latest work on each step counts."
    changes = {paper: list(changes_since(paper)) for paper in person.papers}
    for place, (papers, mark) in enumerate(person.counted):
        task = mark.task
        points = "undecided, out" if mark.undecided else f"{mark.points:g}"
        yield f"## {as_markdown(task.title)}: {points} of {task.points:g}"
        if mark.settled is not None:
            yield f"Your instructor set this mark. The program's own was {mark.earned:g}."
        edits = (what for paper in papers for what, _, where in changes[paper] if where == place)
        for what in dict.fromkeys(edits):
            yield f"**Edited since you got it.** {as_markdown(what)}. Your mark follows the edit."
        if mark.is_begun:
            yield from task.feedback(mark, solutions=assignment.show_solutions)
        else:
            yield "*Not begun.*"
