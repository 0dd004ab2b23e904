"""An assignment, and the class debrief."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from regretlab import InputError
from regretlab.classroom.overview import Count, Overview, Place
from regretlab.classroom.proof_document import has_proofs, proof_document
from regretlab.classroom.session import AssignmentSession, Joining
from regretlab.classroom.student import Student, parse_id, parse_name
from regretlab.classroom.watch import Watch
from regretlab.notation.printing import fixed
from regretlab.store import files
from regretlab_tui.classroom import words
from regretlab_tui.plain import talk
from regretlab_tui.plain.proofs import write_document
from regretlab_tui.plain.talk import say, spoken
from regretlab_tui.ui.phrases import counted, stopped
from regretlab_tui.ui.routes import Route


def join(joining: Joining, open_any: Callable[[Route], None]) -> None:
    if not (session := joining.session):
        why = words.ASSIGNED if joining.wanted else "Your numbers and saved work go by your ID."
        say(stopped(joining.assignment.title), why)
        question = "Your student ID, with any leading zeros?"
        question += " Or type practice, for no marks." if joining.wanted else ""
        student_id = joining.student_id or talk.ask_for(question, parse_id)
        if joining.wanted and student_id.lower() in ("practice", "practise"):
            joining.practising = True
            return open_any(words.activity_wanted(joining))
        name = joining.name or joining.name_of(student_id) or talk.ask_for("Your name?", parse_name)
        session = joining.join(Student(student_id, name))
    tasks, student = session.assignment.tasks, session.student

    def entries() -> list[str]:
        view = session.view()
        talk.say_all(f"Cannot be read: {trouble}" for trouble in view.troubles)
        say(f"So far: {words.score(view.marked)}.")
        if view.changed_since:
            say("Your work has changed since you wrote the file to hand in.")
        if view.stranger:
            say(words.STRANGER)
        marks = (f"{mark.task.title}: {words.status_aloud(mark)}." for mark in view.marked.tasks)
        export = ["Export: write your proofs as one document."]
        export = export if has_proofs(session.assignment) else []
        return [*marks, "Hand in: write one file with all your work.", *export]

    def open_one(index: int) -> None:
        if index == len(tasks):
            return _hand_in(session)
        if index > len(tasks):
            proofs = proof_document(session.assignment, session.view().work)
            return write_document(proofs, f"{session.assignment.id}-proofs")
        say(tasks[index].about)
        return open_any(session.open(index))

    title = f"{stopped(session.assignment.title)} {student.name}, ID {student.id}."
    if (wanted := joining.take_wanted()) is not None:
        with talk.until_back(), talk.forgiving():
            say(title)
            open_one(wanted)
    return talk.menu(title, entries, open_one)


def _hand_in(session: AssignmentSession) -> None:
    try:
        session.hand_in(Path.cwd())
    except OSError as error:
        raise InputError(f"not written: {files.cause(error)}. Start in another folder") from None
    if written := (view := session.view()).written:
        say(f"Written. {words.unfinished(view.marked)}Now upload or send this file: {written}")


def debrief(watch: Watch) -> None:
    question, is_revealed = (
        "Enter looks again; answers shows or hides the answers; or type back.",
        False,
    )
    while True:
        overview = watch.refresh()
        _say_overview(overview if is_revealed else overview.without_answers())
        is_revealed ^= talk.ask(question).lower() in ("a", "answers")


def _say_overview(overview: Overview) -> None:
    talk.begin(stopped(overview.title), words.joined(overview))
    for task in overview.tasks:
        say(f"{task.title}: {task.finished} done, {task.under_way} under way.")
    for deal in overview.deals:
        means = " and ".join(map(fixed, deal.means or ()))
        talk.begin(f"{deal.task.title}.", f"The true means were {means}." if means else "")
        medians = (fixed(float(np.median(values))) for values in (deal.regrets, deal.mistakes))
        etc = "ETC", fixed(deal.etc.total_regret), fixed(deal.etc.mistakes)
        talk.say_table([("", "regret", "mistakes"), ("Class median", *medians), etc])
    for poll in overview.polls:
        talk.begin("Prediction.", _place(poll.place))
        for text, votes, happens in poll.options:
            lead = "What happens, with" if happens else ""
            say(lead, f"{counted(votes, 'vote')}: {spoken(text)}")
    _say_counts("Hardest steps: wrong at first, took a hint, or did not finish.", overview.hardest)
    _say_counts("Common slips.", overview.slips)


def _say_counts(title: str, counts: list[Count]) -> None:
    talk.begin(title if counts else "")
    for count in counts:
        share, place = f"{count.students} of {count.out_of}:", count.place
        say(share, stopped(spoken(count.name)) if count.name else "", _place(place))
        if not count.name:
            talk.say_all(map(spoken, place.options))
            talk.say_all(f"Answer: {spoken(line)}" for line in place.answer.splitlines())


def _place(place: Place) -> str:
    return f"{place.where}: {spoken(place.text)}"
