"""`regretlab class`: an assignment from hand-out to gradebook."""

import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from regretlab.classroom.assignment import (
    example_text,
    instructors_own,
    open_assignment,
    pack,
)
from regretlab.classroom.desk import Desk
from regretlab.classroom.feedback import pages_in, write_pages
from regretlab.classroom.gradebook import Grading, is_gradebook_of
from regretlab.classroom.hand_in import HAND_IN_FORMAT, PACK_FORMAT, HandIn
from regretlab.classroom.identity import Identities
from regretlab.classroom.own_marks import OwnMarks
from regretlab.classroom.pile import Person, Pile
from regretlab.classroom.roster import read_roster
from regretlab.classroom.session import AssignmentSession, Joining
from regretlab.classroom.student import Student, parse_id, parse_name
from regretlab.classroom.submissions import Submissions
from regretlab.classroom.watch import Watch
from regretlab.errors import InputError, located, quoted
from regretlab.labs import check_lab
from regretlab.store import files
from regretlab_tui.classroom import words
from regretlab_tui.commands import flags, fullscreen, output
from regretlab_tui.commands.catalogue import NewFile
from regretlab_tui.commands.grade_report import Written, print_grades
from regretlab_tui.commands.out_file import OutFile
from regretlab_tui.commands.progress_bar import progress_bar
from regretlab_tui.commands.room_report import overview_fields
from regretlab_tui.ui.phrases import printable

class_ = typer.Typer(name="class", help="Run an assignment for a class.", rich_markup_mode=None)

_Work = Annotated[
    Path, Argument(metavar="FILE", help="An assignment, a pack, or your own hand-in.")
]
_Assignment = Annotated[Path, Argument(metavar="ASSIGNMENT")]
_HandIns = Annotated[Path, Argument(metavar="FOLDER_OR_ZIP")]


@class_.command()
def new(file: NewFile) -> None:
    """Write a working assignment to edit."""
    OutFile("class new", file).write(example_text(file.stem))
    print(f"Wrote {file}. Try it with `regretlab class join`, then hand it out.")


@class_.command("pack")
def pack_(
    file: _Assignment,
    out: Annotated[Path, Option(metavar="FILE", help="The file to hand out.")],
    no_answers: Annotated[
        bool, Option("--no-answers", help="Leave out your answers, as show_solutions = false does.")
    ] = False,
) -> None:
    """Put an assignment, with your own labs and proofs, in one file."""
    assignment = instructors_own(file)
    target = OutFile("--out", out, "an earlier pack", PACK_FORMAT.decode, [file])
    target.write(pack(assignment, answers=not no_answers))
    print(f"Wrote {out}. Students open it with `regretlab class join`.")
    withheld = no_answers or not assignment.show_solutions
    if withheld and assignment.sources.labs:
        print(f"It holds no answers of your own, so keep {file} and its files to grade with.")
    elif withheld:
        print("It has no lab or proof of your own. Those of regretlab always mark as they go.")
    for task in assignment.own_labs:  # reading them tried only a few students' numbers
        for mistake in check_lab(task.text):
            print(printable(f"regretlab: mend this first: {task.file}: {mistake}"), file=sys.stderr)


@class_.command()
def join(
    file: _Work,
    student_id: Annotated[
        str | None, Option("--id", metavar="ID", help="Asked for if left out.")
    ] = None,
    name: Annotated[str | None, Option(metavar="NAME", help="Likewise.")] = None,
) -> None:
    """Work on an assignment, or carry on from a hand-in."""
    assignment, earlier = open_assignment(file, as_student=True)
    given_id = flags.read_optional("--id", student_id, parse_id)
    given_name = flags.read_optional("--name", name, parse_name)
    if earlier:
        given_id, given_name = given_id or earlier.student.id, given_name or earlier.student.name
    fullscreen.require_terminal("class hand-in FILE --id ID --name NAME --out FILE")
    joining = Joining(assignment, file, given_id or "", given_name or "")
    if given_id and given_name:
        _carry_on(joining.join(Student(given_id, given_name)), earlier)
    fullscreen.run(joining, pinned=assignment.title, desk=Desk(joining))


def _carry_on(session: AssignmentSession, earlier: HandIn | None) -> None:
    if earlier and earlier.student.key != session.student.key:
        raise InputError(f"--id: that hand-in belongs to the ID {quoted(earlier.student.id)}")
    if earlier:
        session.absorb(earlier)


@class_.command("hand-in")
def hand_in(
    file: _Work,
    student_id: Annotated[str, Option("--id", metavar="ID")],
    name: Annotated[str, Option(metavar="NAME")],
    out: Annotated[Path, Option(metavar="FILE")],
) -> None:
    """Write your work so far to one file."""
    assignment, earlier = open_assignment(file, as_student=True)
    given_id = flags.read("--id", student_id, parse_id)
    student = Student(given_id, flags.read("--name", name, parse_name))
    session = AssignmentSession(assignment, student, file)
    _carry_on(session, earlier)
    kind = "your hand-in for this assignment"
    target = OutFile("--out", out, kind, session.absorb_if_own, [file])
    view = session.view()
    target.write(HAND_IN_FORMAT.encode(view.work))
    session.note_hand_in(out, view.work)
    for trouble in view.troubles:
        print(printable(f"regretlab: left out: {trouble}"), file=sys.stderr)
    print(f"Wrote {out}: {words.score(view.marked)}.")


@class_.command()
def grade(
    file: _Assignment,
    hand_ins: _HandIns,
    out: Annotated[Path, Option(metavar="FILE.csv", help="The gradebook to write.")],
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="A list of IDs, or your platform's export.")
    ] = None,
    same: Annotated[
        list[str] | None,
        Option(metavar="TYPED=ROSTER", help="Count a mistyped ID, or a file, as this student's."),
    ] = None,
    feedback: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write a page for each student there.")
    ] = None,
    marks: Annotated[
        Path | None,
        Option(metavar="FILE.csv", help="Your own marks, in the columns ID, Task and Points."),
    ] = None,
    as_json: flags.AsJson = False,
) -> None:
    """Mark every hand-in, and write a gradebook."""
    assignment = instructors_own(file)
    if feedback and feedback.exists() and not feedback.is_dir():
        raise InputError(f"--feedback: {feedback} is not a folder")
    marks_file = marks or out.with_name(f"{assignment.id}-marks.csv")
    own = files.read(marks, OwnMarks) if marks else files.load(marks_file, OwnMarks) or OwnMarks()
    pages = pages_in(assignment, feedback) if feedback else ()
    pile = Pile(assignment, Submissions(hand_ins, [file, out, roster, marks_file, *pages]))
    students = [paper.student for paper in pile.papers]
    enrolled = files.read(roster, partial(read_roster, handed_in=students)) if roster else None
    is_earlier, inputs = partial(is_gradebook_of, assignment, enrolled), [file, hand_ins, roster]
    target = OutFile("--out", out, "an earlier gradebook", is_earlier, [*inputs, marks])
    if out.resolve() == marks_file.resolve():
        raise InputError(f"--out: {out} is the name for your own marks; choose another")
    with located("--same"):
        identities = Identities(pile.papers, enrolled, _true_ids(same or ()))
    identities.check_some_are_enrolled()
    if pile.papers:
        with located(str(marks_file)):
            own.apply(identities, assignment)
    _marked(identities.people)
    graded = Grading(pile, identities, assignment)
    if to_fill_in := own.with_rows_for(graded.book.undecided):
        OutFile("--marks", marks_file, "a file of marks", OwnMarks).write(to_fill_in)
    try:
        stale = write_pages(assignment, graded.book.people, feedback) if feedback else []
    except OSError as error:
        raise InputError(f"--feedback: cannot write in {feedback}: {files.cause(error)}") from None
    moved = files.load(out, graded.book.moved_since) or []
    if not (spared := bool(moved) and not graded.pile.papers):  # it would only erase marks
        target.write(graded.book.to_csv())
    written = Written(None if spared else out, [] if spared else moved, feedback, stale, marks_file)
    print_grades(graded, written, as_json=as_json)
    for mistake in assignment.mistakes_met([paper.seed for paper in graded.pile.papers]):
        print(printable(f"regretlab: this may have cost marks: {mistake}"), file=sys.stderr)


@class_.command()
def debrief(file: _Assignment, hand_ins: _HandIns, as_json: flags.AsJson = False) -> None:
    """Show the class's results for a projector, without names, as its hand-ins arrive."""
    assignment = instructors_own(file)
    if not as_json:
        fullscreen.require_terminal("class debrief ASSIGNMENT FOLDER --json")
    watch = Watch(assignment, hand_ins, [file])
    if not (watch.overview.students or watch.awaits_work):
        raise InputError(f"{hand_ins} has no hand-in for this assignment")
    if as_json:
        output.print_json(overview_fields(watch.overview))
    else:
        fullscreen.run(watch, pinned="The class debrief")


def _marked(people: list[Person]) -> list[Person]:
    """Do the slow part, under a progress bar."""
    share = 0.0
    with progress_bar("Grading", lambda: share):
        for person in people:
            _ = person.counted
            share += 1 / len(people)
    return people


def _true_ids(same: Iterable[str]) -> dict[str, str]:
    true_ids: dict[str, str] = {}
    for pair in same:
        typed, _, true = (part.strip() for part in pair.rpartition("="))
        if not (typed and true):
            raise InputError(f"give TYPED=ROSTER, as in 1234=01234, not {quoted(pair)}")
        if true_ids.setdefault(typed, true) != true:
            raise InputError(f"{quoted(typed)} is given two students")
    return true_ids
