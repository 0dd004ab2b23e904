"""A lab, and the second tries, a step at a time."""

import re
from collections.abc import Callable
from pathlib import Path

from regretlab import InputError
from regretlab.bandit.session import GameSession
from regretlab.course.outline import Activity
from regretlab.labs.files import bundled, bundled_texts
from regretlab.labs.glossary import glossary, search
from regretlab.labs.progress import LabProgress
from regretlab.labs.results import Summary
from regretlab.labs.second_tries import SecondTries, grasps
from regretlab.labs.series import Series
from regretlab.labs.session import LabSession
from regretlab.labs.step_session import Action, Said, StepSession, StepView
from regretlab.labs.steps.base import Grasp
from regretlab.labs.steps.prompts import Blank, Lines, OptionMark, Options, Sliders
from regretlab.labs.work import Attempt
from regretlab_tui.labs import notebook, words
from regretlab_tui.plain import talk
from regretlab_tui.plain.bandit import play_deal
from regretlab_tui.plain.dials import Dials
from regretlab_tui.plain.scenes import choose_explores, say_scene
from regretlab_tui.plain.talk import ask, say, spoken
from regretlab_tui.ui.phrases import stopped
from regretlab_tui.ui.routes import Route

_NOT_TAKEN = Said.UNREAD, Said.TOO_ROUGH
_COMMANDS = {
    "hint": "gives the next hint",
    "skip, previous, step 3": "go to another step",
    "repeat": "reads this step again",
    "chart": "reads its chart as a table",
    "term regret": "looks up a term",
    "reset": "erases your answer to this step",
}


def labs_menu(open_any: Callable[[Route], None]) -> None:
    labs = list(map(bundled, bundled_texts()))

    def entries() -> list[str]:
        marks = (grasps(LabProgress.own(lab)) for lab in labs)
        return [
            f"{lab.title}: {len(done) - done.count(Grasp.OPEN)} of {len(done)} steps done."
            for lab, done in zip(labs, marks, strict=True)
        ]

    talk.menu("Labs.", entries, lambda index: open_any(Activity("lab", labs[index].id)))


def take_lab(session: LabSession, open_any: Callable[[Route], None]) -> None:
    title = stopped(session.lab.title)
    talk.begin(f"Lab: {title} Type help at any time.", session.progress.trouble or "")
    with session.claim():
        while True:
            if isinstance(page := (view := session.view()).page, Summary):
                talk.begin(words.tally(page, view.grasps, glyphs=False))
                _after_the_last(session, open_any)
            elif isinstance(page, InputError):
                say(f"This step has a mistake in it, and is skipped. {page}")
                session.turn(1)
            else:
                _take_step(session)


def take_second_tries(session: SecondTries) -> None:
    with session.claim():
        while session.step:
            _take_step(session)
    talk.begin(words.second_tries(session.view().grasps))


def _after_the_last(session: LabSession, open_any: Callable[[Route], None]) -> None:
    if left := [str(i) for i, done in enumerate(session.view().done, 1) if not done]:
        say(f"Still open: step {', '.join(left)}.")
    for number, proof in enumerate(session.proofs, 1):
        say(f"Type proof {number} to prove: {stopped(proof.title)}")
    commands = {"step 3": "opens that step", "notebook": "writes your work as Markdown"}
    with talk.forgiving():
        line = ask("Enter leaves the lab; or type step and a number.", commands)
        word, rest = talk.command_in(line)
        if not word:
            raise talk.Back
        if word == "notebook":
            parts = notebook.gather(session.lab, session.progress.work)
            talk.export(Path(f"{session.lab.id}-notebook.md"), notebook.markdown(parts))
        elif word == "proof" and session.proofs:
            proof = session.proofs[talk.number_in(rest or "1", len(session.proofs))]
            with talk.until_back():
                assigned = session.open_proof
                open_any(assigned(proof) if assigned else Activity("proof", proof.id))
        else:
            session.open(talk.number_in(rest or word, len(session.lab.steps)))


def _take_step(steps: Series) -> None:
    """Stay in the open step until it is left, or is to be read again."""
    assert steps.step
    step, whole = steps.step, steps.view()
    talk.begin(f"Step {whole.index + 1} of {len(whole.grasps)}.")
    talk.say_prose((view := step.view()).text)
    dials = Dials(list(view.sliders.values()))
    if step.game:
        try:
            with talk.interrupted_by("skip", "previous", "step"):
                if isinstance(step.game, GameSession):
                    play_deal(step.game)
                else:
                    choose_explores(step.game)
        except talk.Interrupted as command:
            with talk.forgiving():
                _moves_on(steps, str(command), view)
            return
    else:
        _say_prompt(view)
        _say_scene(view, dials)
    _say_feedback(steps)
    while True:
        with talk.forgiving():
            line = ask(_question(view := step.view(), dials), _COMMANDS)
            if _moves_on(steps, line, view):
                return
            _act(steps, step, dials, line)


def _say_prompt(view: StepView) -> None:
    if isinstance(prompt := view.prompt, Options | Lines):
        for number, index in enumerate(prompt.order, 1):
            say(f"{number}. {spoken(prompt.texts[index])}")
    if isinstance(prompt, Options):
        picks = (i for i, mark in prompt.marks.items() if mark is not OptionMark.HAPPENED)
        if chosen := "; ".join(spoken(prompt.texts[i]) for i in picks):
            say(f"You chose: {chosen}")
    elif isinstance(prompt, Blank) and prompt.text:
        say(f"You answered: {prompt.text}")
    if view.draft and not view.done:
        say(f"You were typing: {view.draft}")


def _say_scene(view: StepView, dials: Dials) -> None:
    if view.scene:
        say_scene(view.scene, chart=True)
        talk.say_all(dials.listed())


def _say_feedback(steps: Series) -> None:
    whole = steps.view()
    talk.warn_if(whole.not_saved)
    if isinstance(view := whole.page, StepView) and view.feedback.said is not Said.GOAL_OPEN:
        label, _, said = words.saying(view)
        say(f"{label}:" if said else label, said)
        if view.feedback.said in (Said.SOLUTION, Said.WRONG) and isinstance(view.prompt, Lines):
            say("The lines are now numbered like this.")
            _say_prompt(view)


def _question(view: StepView, dials: Dials) -> str:
    tunable = f" {dials.how} to try it." if view.scene and view.sliders else ""
    if Action.NEXT in view.actions:
        return f"Enter goes on.{tunable}"
    if Action.REPLAY in view.actions:
        return "Enter plays it again; or type skip."
    if isinstance(view.prompt, Sliders):
        return f"{tunable} Enter submits it."
    if tunable:
        tunable = " To move a control, type set and then NUMBER = VALUE."
    if isinstance(view.prompt, Lines):
        example = " ".join(map(str, range(len(view.prompt.order), 0, -1)))
        return f"Type the lines' numbers in the right order, as in {example}.{tunable}"
    if isinstance(view.prompt, Blank):
        return f"Your answer? {view.prompt.guide}{tunable}"
    return f"Type the number of your choice.{tunable}"


def _moves_on(steps: Series, line: str, view: StepView) -> bool:
    word, rest = talk.command_in(line)
    if word in ("", "next") and Action.NEXT in view.actions:
        steps.go_on()
    elif not word and Action.REPLAY in view.actions and steps.step:
        steps.step.replay()
    elif word in ("skip", "next", "previous"):
        steps.turn(-1 if word == "previous" else 1)
    elif word == "step":
        steps.open(talk.number_in(rest, len(steps.view().grasps)))
    elif word == "reset":
        if not (isinstance(steps, LabSession) and Action.RESET in view.actions):
            raise InputError("there is no finished answer here to erase")
        if talk.confirmed("Erase your answer to this step?"):
            steps.reset_step()
    else:
        return word == "repeat"
    return True


def _act(steps: Series, step: StepSession, dials: Dials, line: str) -> None:
    (word, rest), view = talk.command_in(line), step.view()
    answering = Action.ANSWER in view.actions
    typed_answer = answering and not isinstance(view.prompt, Sliders)
    if word in ("term", "terms"):
        entries = (f"{term}:\n\n{glossary()[term]}" for term in search(rest))
        talk.say_prose(next(entries, "No such term."))
    elif word == "hint":
        if Action.HINT not in view.actions:
            raise InputError("there is no hint to give here")
        step.hint()
        _say_feedback(steps)
    elif word == "chart":
        if not view.scene:
            raise InputError("there is no chart here")
        say_scene(view.scene, chart=True)
    elif line and view.scene and view.sliders and (word == "set" or not typed_answer):
        dials.take(rest if word == "set" else line)
        say(f"Now {dials}.")
        step.slide(dict(zip(view.sliders, dials.values, strict=True)))
        say_scene(step.view().scene or view.scene, chart=False)
    elif answering and (line or not typed_answer):
        step.answer(_attempt(view, dials, line))
        _say_outcome(steps, view, step.view(), dials)
    elif line:
        raise InputError("type help to hear what you can do here")


def _attempt(view: StepView, dials: Dials, line: str) -> Attempt:
    if isinstance(prompt := view.prompt, Options):
        return prompt.attempts[prompt.order[talk.number_in(line, len(prompt.order))]]
    if isinstance(prompt, Lines):
        digits, count = re.sub(r"[\s,;]", "", line), len(prompt.order)
        if sorted(digits) != list("123456789"[:count]):
            raise InputError(f"give each number from 1 to {count} once")
        return Attempt(picks=tuple(prompt.order[int(digit) - 1] for digit in digits))
    if isinstance(prompt, Sliders):
        return Attempt(sliders=dict(zip(view.sliders, dials.values, strict=True)))
    return Attempt(text=line)


def _say_outcome(steps: Series, before: StepView, view: StepView, dials: Dials) -> None:
    if isinstance(prompt := view.prompt, Blank) and view.feedback.said not in _NOT_TAKEN:
        say(f"Read as {prompt.echo(prompt.text)}.")
    if isinstance(prompt, Options):
        happened = (i for i, mark in prompt.marks.items() if mark is OptionMark.HAPPENED)
        say(*(f"What happens instead: {spoken(prompt.texts[i])}" for i in happened))
    _say_feedback(steps)
    if not before.scene:
        _say_scene(view, dials)
