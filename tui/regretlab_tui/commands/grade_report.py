"""What `class grade` prints."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median

from regretlab.classroom.gradebook import Grading
from regretlab.classroom.pile import Finding, Person
from regretlab.classroom.roster import Enrolled
from regretlab.errors import quoted
from regretlab_tui.commands import output
from regretlab_tui.ui.phrases import counted, printable

_MOST_FILES_NAMED = 4


@dataclass(frozen=True)
class Written:
    out: Path | None
    """None if an earlier gradebook was left as it was."""
    moved: list[str]
    feedback: Path | None
    stale: list[Path]
    marks: Path
    """The file of the instructor's own marks, which exists only if it is needed."""


def print_grades(graded: Grading, written: Written, *, as_json: bool) -> None:
    stale = list(map(str, written.stale))
    book, identities = graded.book, graded.identities
    if as_json:
        files: dict[str, object] = {
            "stale_feedback": stale,
            "moved": written.moved,
            "wrote": bool(written.out),
        }
        files["marks_file"] = str(written.marks) if written.marks.exists() else None
        return output.print_json(_fields(graded) | files)
    if book.graded:
        rows = [(_who(person), _total(person)) for person in book.graded]
        output.print_table([("Student", f"of {book.assignment.points:g}"), *rows])
    left_out = f" (left out of the {book.upload.platform} file)" if book.upload else ""
    overwrites = book.upload.overwrites if book.upload else []
    excused = book.upload.excused if book.upload else []
    combined = (person for person in book.people if len(person.files) > 1)
    for title, lines in {
        f"Undecided: fill in Points in {written.marks}, and grade again": [
            f"{_who(x.person)}, task {x.task}. {x.reason}" for x in book.undecided
        ],
        f"Your own marks, from {written.marks}": [
            f"{_who(person)}, task {number}: {mark.earned:g} → {mark.points:g}"
            for person in book.people
            for number, mark in enumerate(person.tasks, 1)
            if mark.settled is not None
        ],
        "Missing": [_missing(student, graded) for student in book.missing if book.people],
        f"Unknown{left_out}": [_unknown(person) for person in book.unknown],
        "Conflicts": list(map(_said, identities.conflicts)),
        "Under another name": list(map(_said, identities.other_names)),
        "Changed since they worked on it": [finding.reason for finding in graded.changed],
        "Keys to check": [finding.reason for finding in graded.to_review],
        "Similar": list(map(_said, graded.similar)),
        "Rejected": [f"{file}: {why}" for file, why in graded.pile.rejected],
        "Worked under an earlier release, whose rules they keep": graded.earlier,
        "Merged from several files": [
            f"{_who(person)}: {', '.join(person.files)}" for person in combined
        ],
        "Superseded: another file has newer or better work in every task": [
            f"{file}: {person.student.name}'s mark comes from {', '.join(person.files)}"
            for file, person in book.superseded.items()
        ],
        "Feedback left from an earlier run, and perhaps out of date": stale if book.people else [],
        "Marks that differ from the gradebook that this replaces": written.moved,
        "Excused on your platform, and left so": list(map(str, excused)),
        "Marks on your platform that importing will change": overwrites,
    }.items():
        if lines:
            print(printable("\n  ".join([f"\n{title}", *lines])))
    print(printable("\n".join(["", *_summary(graded, written)])))
    return None


def _summary(graded: Grading, written: Written) -> Iterator[str]:
    book = graded.book
    for other, count in graded.pile.strays.most_common(1):
        if count > len(graded.pile.papers):
            yield (
                f"Most hand-ins are for the assignment {quoted(other)}, but your file's id is "
                f"{quoted(book.assignment.id)}. Is it the file that you packed?"
            )
    if not written.out:
        yield "Graded nobody, so your earlier gradebook is left as it was."
        return
    totals = [person.score for person in book.graded if not person.undecided]
    middle = f", median {median(totals):g}" if totals else ""
    pages = f", and a page each in {written.feedback}" if written.feedback and book.people else ""
    wrote = f"{written.out} for {book.upload.platform}" if book.upload else written.out
    yield f"Graded {counted(len(totals), 'student')}{middle}. Wrote {wrote}{pages}."
    if waiting := len(book.graded) - len(totals):
        lines = "The pages show their lines." if pages else "--feedback shows their lines."
        yield f"It has no total for {counted(waiting, 'student')} listed under Undecided. {lines}"
    if book.roster and book.roster.is_foreign and not book.upload:
        yield "It is the plain gradebook. For one to upload, export the roster in English."
    if not (upload := book.upload):
        return
    if book.unknown:
        yield "It leaves out those listed under Unknown."
    marks, title = counted(len(upload.overwrites), "mark"), quoted(book.assignment.title)
    if upload.overwrites and upload.by_title:
        yield f"Importing it changes {marks} in {title}. For a new column, change the title."
    elif upload.overwrites:
        yield f"Importing it changes {marks} in the worksheet."
    if upload.renamed:
        yield f"Its column is {quoted(upload.renamed)}, since {upload.platform} forbids the title."
    if upload.makes_a_text_column:
        yield (
            "Blackboard makes a new column text, worth 0 points. After importing, edit it to "
            f"show a score out of {book.assignment.points:g}."
        )
    if upload.out_of:
        yield f"Its marks are scaled to {upload.platform}'s maximum of {upload.out_of:g}."
    if was := upload.replaces_points:
        now = book.assignment.points
        yield f"Importing it changes the assignment's points in Canvas from {was:g} to {now:g}."


def _missing(student: Enrolled, graded: Grading) -> str:
    rejected = ", ".join(graded.rejected_from(student))
    who = f"{student.ids[0]}  {student.name}"
    return f"{who} (see Rejected: {rejected})" if rejected else who


def _fields(graded: Grading) -> dict[str, object]:
    book, identities = graded.book, graded.identities
    return {
        "students": list(map(_student, book.graded)),
        "missing": list(map(str, book.missing)),
        "unknown": [_student(person) | _suggestion(person) for person in book.unknown],
        "rejected": [{"file": file, "reason": why} for file, why in graded.pile.rejected],
        "undecided": [
            {"id": x.person.student.id, "task": x.task, "reason": x.reason} for x in book.undecided
        ],
        "earlier": graded.earlier,
        "excused": list(map(str, book.upload.excused)) if book.upload else [],
        "superseded": list(book.superseded),
        "points": book.assignment.points,
        "conflicts": list(map(asdict, identities.conflicts)),
        "other_names": list(map(asdict, identities.other_names)),
        "changed": list(map(asdict, graded.changed)),
        "to_review": list(map(asdict, graded.to_review)),
        "similar": list(map(asdict, graded.similar)),
        "replaces_points": book.upload.replaces_points if book.upload else None,
        "overwrites": book.upload.overwrites if book.upload else [],
        "scaled_to": book.upload.out_of if book.upload else None,
    }


def _student(person: Person) -> dict[str, object]:
    student, enrolled = person.student, person.enrolled
    score = None if person.undecided else person.score
    typed = {"id": student.id, "name": student.name, "score": score, "files": person.files}
    return typed | {"roster_id": enrolled.ids[0] if enrolled else None}


def _suggestion(person: Person) -> dict[str, object]:
    likely = person.likely and {"id": person.likely.ids[0], "name": person.likely.name}
    return {"reason": _why(person), "suggestion": likely}


def _who(person: Person) -> str:
    return f"{person.known_as.id}  {person.student.name}"


def _total(person: Person) -> str:
    return "undecided" if person.undecided else f"{person.score:.2f}"


def _why(person: Person) -> str:
    likely = f". If this is {person.likely}, add {person.repair}" if person.likely else ""
    return person.why_unknown + likely


def _points(person: Person) -> str:
    return "undecided" if person.undecided else f"{person.score:g} points"


def _unknown(person: Person) -> str:
    return f"{_who(person)}, {_points(person)}: {_why(person)}"


def _said(finding: Finding) -> str:
    more = ", …" if len(finding.files) > _MOST_FILES_NAMED else ""
    return f"{', '.join(finding.files[:_MOST_FILES_NAMED])}{more}: {finding.reason}"
