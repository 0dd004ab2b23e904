"""A proof, a line at a time."""

from collections.abc import Callable

from regretlab import InputError
from regretlab.checker.findings import Verdict
from regretlab.checker.lines import Line
from regretlab.checker.reasons.words import reason
from regretlab.classroom.student import parse_name
from regretlab.course.outline import Activity
from regretlab.notation.reader import written
from regretlab.proofs import export
from regretlab.proofs.document import Document, Problem, begun_in_the_course, document
from regretlab.proofs.files import bundled, bundled_texts
from regretlab.proofs.session import ProofSession, ProofView
from regretlab.proofs.stages.base import Worked
from regretlab.proofs.stages.words import ReasonStage
from regretlab.proofs.words import line_says, unfinished_parts
from regretlab_tui.plain import talk
from regretlab_tui.plain.talk import ask, say
from regretlab_tui.proofs import words
from regretlab_tui.ui.phrases import stopped
from regretlab_tui.ui.prose import inline
from regretlab_tui.ui.routes import Route

_COMMANDS = {
    "hint": "gives the next hint",
    "repeat": "reads this stage again, with your lines",
    "replace 2 …, insert 2 …, delete 2": "change your lines",
    "undo, clear": "take back the last change, or erase the stage",
    "skip, previous, stage 2": "go to another stage",
    "export": "writes your proof as LaTeX and as Markdown",
}
_VERDICTS = {
    Verdict.HOLDS: "holds",
    Verdict.FAILS: "is false",
    Verdict.UNDEFINED: "is undefined somewhere",
    Verdict.UNCHECKED: "is not checked",
    Verdict.UNREAD: "is not read",
}


def proofs_menu(open_any: Callable[[Route], None]) -> None:
    proofs = list(map(bundled, bundled_texts()))
    entries = [f"{proof.title}, about {proof.heading.minutes} minutes." for proof in proofs]
    talk.menu(
        "Proofs.",
        lambda: [*entries, "Export: write the proofs that you have begun as one document."],
        lambda index: (
            open_any(Activity("proof", proofs[index].id)) if proofs[index:] else _export()
        ),
    )


def _export() -> None:
    if not (begun := begun_in_the_course()):
        raise InputError("begin a proof first")
    write_document(document(begun, talk.ask_for("Your name?", parse_name)), "proofs")


def write_document(whole: Document, stem: str) -> None:
    for path, text in export.in_every_format(whole, stem).items():
        talk.export(path, text)
    say(unfinished_parts(whole.unfinished) if whole.unfinished else "")


def write_proof(session: ProofSession) -> None:
    proof = session.proof
    trouble = session.kept.trouble or ""
    talk.begin(stopped(proof.title), proof.heading.about, trouble, "Type help at any time.")
    with session.claim():
        while True:
            _say_stage(view := session.view(), numbered=not session.is_scratchpad)
            read_again = False
            while not read_again and session.view().index == view.index:
                with talk.forgiving():
                    read_again = _act(session, ask(_question(session.view()), _COMMANDS))
                talk.warn_if(session.view().not_saved)


def _say_stage(view: ProofView, *, numbered: bool) -> None:
    if not (stage := view.stage):
        done = [standing.done for standing in view.standings]
        return talk.begin(inline(words.tally(view, done)))
    talk.begin(f"Stage {view.index + 1} of {len(view.entries)}." if numbered else "")
    talk.say_prose(stage.text)
    say(words.terms(view))
    setting, entries = view.proof.settings[view.index], view.entries[view.index]
    if isinstance(stage, Worked):
        if heading := stage.heading(setting):
            say(f"Start from: {written(heading, setting.vocabulary)}")
        for number, line in enumerate(view.standings[view.index].lines, 1):
            _say_line(number, line)
    elif isinstance(stage, ReasonStage):
        for number, option in enumerate(stage.options, 1):
            say(f"{number}. {option.text}", "(You chose this.)" if option.text in entries else "")
    else:
        talk.say_all(f"Paragraph {number}: {text}" for number, text in enumerate(entries, 1))
    return _say_status(view)


def _say_line(number: int, line: Line) -> None:
    verdict = _VERDICTS.get(line.outcome.verdict, "")
    if above := line.resumes:
        say(f"Going on from: {written(above.tree, above.setting.vocabulary)}")
    say(f"Line {number} {verdict}".strip() + f": {line.read_as or line.text}")
    say(f"By {reason(line.why)}." if reason(line.why) else "", line_says(line))


def _say_status(view: ProofView) -> None:
    status = words.status(view, view.standings[view.index])
    say(f"{status.label}." if status.label else "", status.text)


def _question(view: ProofView) -> str:
    if not (stage := view.stage):
        return "Enter leaves the proof; or type export, or stage and a number."
    if view.standings[view.index].done:
        return "Enter goes on; or add to your answer."
    if isinstance(stage, Worked):
        return f"Your next line? It looks like: {stage.guide()}"
    return "Type the number of your reason." if isinstance(stage, ReasonStage) else "In your words?"


def _act(session: ProofSession, line: str) -> bool:
    """Whether the stage is to be read out again."""
    (word, rest), view = talk.command_in(line), session.view()
    alone, numbered = "" if rest else word, word if rest[:1].isdigit() else ""
    if alone == "export":
        write_document(
            document([Problem(view.proof, session.kept.work)], title=""), f"{view.proof.id}-proof"
        )
    elif alone in ("skip", "next", "previous"):
        session.turn(-1 if word == "previous" else 1)
    elif numbered == "stage":
        session.open(talk.number_in(rest, len(view.entries)))
    elif not view.stage:
        if not line:
            raise talk.Back
    elif not line:
        session.turn(1 if view.standings[view.index].done else 0)
    elif alone == "hint":
        session.ask_hint()
        if not session.hints:
            raise InputError("there is no hint to give here")
        _say_status(session.view())
    elif alone in ("undo", "clear", "repeat"):
        {"undo": session.undo, "clear": session.clear}.get(word, lambda: None)()
        return True
    elif numbered in ("replace", "insert", "delete"):
        _edit(session, word, *talk.command_in(rest))
        return True
    else:
        _answer(session, line)
    return False


def _edit(session: ProofSession, how: str, number: str, text: str) -> None:
    view = session.view()
    if not (entries := view.entries[view.index]) or isinstance(view.stage, ReasonStage):
        raise InputError("there is no line to change")
    if (how == "delete") == bool(text):
        raise InputError("type delete 2 alone, or replace 2 or insert 2 and then the line")
    session.write(text, talk.number_in(number, len(entries)), insert=how == "insert")


def _answer(session: ProofSession, line: str) -> None:
    if isinstance(stage := session.view().stage, ReasonStage):
        session.pick(talk.number_in(line, len(stage.options)))
    else:
        session.write(line)
    view = session.view()
    lines = enumerate(view.standings[view.index].lines, 1)
    for number, own in [pair for pair in lines if pair[1].text.split() == line.split()][-1:]:
        _say_line(number, own)
        if not own.outcome.accepted:
            say("It does not count, so go on from the line before; undo removes it.")
    _say_status(view)
