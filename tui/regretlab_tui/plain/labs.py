"""A lab, and the second tries, a step at a time."""

import re
from pathlib import Path

from regretlab import InputError
from regretlab.bandit.session import GameSession
from regretlab.labs.files import bundled, bundled_texts
from regretlab.labs.glossary import glossary, search
from regretlab.labs.progress import LabProgress
from regretlab.labs.results import Summary
from regretlab.labs.second_tries import SecondTries, grasps
from regretlab.labs.session import LabSession
from regretlab.labs.step_session import Said, StepSession, StepView
from regretlab.labs.steps.base import Grasp
from regretlab.labs.steps.goal import Goal
from regretlab.labs.steps.prompts import Blank, Lines, OptionMark, Options
from regretlab.labs.work import Attempt
from regretlab_tui.labs import notebook, words
from regretlab_tui.plain import talk
from regretlab_tui.plain.bandit import play_deal
from regretlab_tui.plain.dials import Dials
from regretlab_tui.plain.proofs import write_proof
from regretlab_tui.plain.scenes import choose_explores, say_scene
from regretlab_tui.plain.talk import ask, say
from regretlab_tui.ui.phrases import stopped
from regretlab_tui.ui.prose import inline

_COMMANDS = {
    "hint": "gives the next hint",
    "skip, previous, step 3": "go to another step",
    "repeat": "reads this step again",
    "chart": "reads its chart as a table",
    "term regret": "looks up a term",
    "reset": "erases your answer to this step",
}
_Steps = LabSession | SecondTries


def labs_menu() -> None:
    labs = list(map(bundled, bundled_texts()))

    def entries() -> list[str]:
        found = (grasps(LabProgress.own(lab)) for lab in labs)
        return [
            f"{lab.title}: {len(done) - done.count(Grasp.OPEN)} of {len(done)} steps done."
            for lab, done in zip(labs, found, strict=True)
        ]

    talk.menu("Labs.", entries, lambda index: take_lab(LabSession(LabProgress.own(labs[index]))))


def take_lab(session: LabSession) -> None:
    title = stopped(session.lab.title)
    talk.begin(f"Lab: {title} Type help at any time.", session.progress.trouble or "")
    while True:
        if isinstance(page := (view := session.view()).page, Summary):
            talk.begin(
                inline(words.tally(page, view.grasps).replace(" (?)", "").replace(" (◇)", ""))
            )
            _after_the_last(session)
        elif isinstance(page, InputError):
            say(f"This step has a mistake in it, and is skipped. {page}")
            session.turn(1)
        else:
            _take_step(session)


def take_second_tries(session: SecondTries) -> None:
    while session.step:
        _take_step(session)
    talk.begin(inline(words.second_tries(session.view().grasps)))


def _after_the_last(session: LabSession) -> None:
    left = [str(i + 1) for i, done in enumerate(session.view().done) if not done]
    say(f"Still open: step {', '.join(left)}." * bool(left))
    talk.say_all(
        f"Type proof {i} to prove: {one.title}." for i, one in enumerate(session.proofs, 1)
    )
    commands = {"step 3": "opens that step", "notebook": "writes your work as Markdown"}
    with talk.forgiving():
        word, rest = talk.command_in(
            ask("Enter leaves the lab; or type step and a number.", commands)
        )
        if not word:
            raise talk.Back
        if word == "notebook":
            parts = notebook.gather(session.lab, session.progress.work)
            talk.export(Path(f"{session.lab.id}-notebook.md"), notebook.markdown(parts))
        elif word == "proof" and session.proofs:
            proof = session.proofs[talk.number_in(rest or "1", len(session.proofs))]
            with talk.until_back():
                write_proof(session.open_proof(proof))
        else:
            session.open(talk.number_in(rest or word, len(session.lab.steps)))


def _take_step(steps: _Steps) -> None:
    """Until it is left, or is to be read again."""
    assert steps.step
    step, whole = steps.step, steps.view()
    talk.begin(f"Step {whole.index + 1} of {len(whole.grasps)}.")
    talk.say_prose((view := step.view()).text)
    sliders = step.variant.sliders(step.step)
    dials = Dials(
        list(sliders.values()), [view.sliders.get(n, s.start) for n, s in sliders.items()]
    )
    if step.game:
        try:
            with talk.interrupted_by("skip", "previous", "step"):
                _play(step)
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
            line = ask(_question(view := step.view(), dials, step), _COMMANDS)
            if _moves_on(steps, line, view):
                return
            _act(steps, step, dials, line)


def _play(step: StepSession) -> None:
    if isinstance(step.game, GameSession):
        play_deal(step.game)
    elif step.game:
        choose_explores(step.game)


def _say_prompt(view: StepView) -> None:
    if isinstance(prompt := view.prompt, Options | Lines):
        for number, index in enumerate(prompt.order, 1):
            say(f"{number}.", inline(prompt.texts[index]))
    if isinstance(prompt, Options):
        chosen = [prompt.texts[i] for i, m in prompt.marks.items() if m is not OptionMark.HAPPENED]
        say(f"You chose: {'; '.join(chosen)}" * bool(chosen))
    elif isinstance(prompt, Blank) and prompt.text:
        say(f"You answered: {prompt.text}")


def _say_scene(view: StepView, dials: Dials) -> None:
    if view.scene:
        say_scene(view.scene, chart=True)
        talk.say_all(dials.listed())


def _say_feedback(steps: _Steps) -> None:
    whole = steps.view()
    talk.warn_if(whole.not_saved)
    if isinstance(view := whole.page, StepView) and view.feedback.said is not Said.GOAL_OPEN:
        label, _, text = words.saying(view)
        said = text if view.feedback.said is Said.UNREAD else inline(text)
        say(f"{label}:" if text else label, said)
        if view.feedback.said in (Said.SOLUTION, Said.WRONG) and isinstance(view.prompt, Lines):
            say("The lines are now numbered like this.")
            _say_prompt(view)


def _question(view: StepView, dials: Dials, step: StepSession) -> str:
    tunable = f" {dials.how} to try it." * bool(view.scene and dials.sliders)
    if "next" in view.actions:
        return f"Enter goes on.{tunable}"
    if "replay" in view.actions:
        return "Enter plays it again; or type skip."
    if isinstance(step.step, Goal):
        return f"{tunable} Enter submits it."
    tunable = " To move a control, type set and then NUMBER = VALUE." * bool(tunable)
    if isinstance(view.prompt, Lines):
        example = " ".join(map(str, range(len(view.prompt.order), 0, -1)))
        return f"Type the lines' numbers in the right order, as in {example}.{tunable}"
    if isinstance(view.prompt, Blank):
        return f"Your answer? {view.prompt.guide}{tunable}"
    return f"Type the number of your choice.{tunable}"


def _moves_on(steps: _Steps, line: str, view: StepView) -> bool:
    word, rest = talk.command_in(line)
    if word in ("", "next") and "next" in view.actions:
        steps.go_on()
    elif not word and "replay" in view.actions and steps.step:
        steps.step.replay()
    elif word in ("skip", "next", "previous"):
        steps.turn(-1 if word == "previous" else 1)
    elif word == "step":
        steps.open(talk.number_in(rest, len(steps.view().grasps)))
    elif word == "reset":
        if not (isinstance(steps, LabSession) and "reset" in view.actions):
            raise InputError("there is no finished answer here to erase")
        if talk.confirmed("Erase your answer to this step?") and not steps.reset_step():
            steps.reset_step()
    else:
        return word == "repeat"
    return True


def _act(steps: _Steps, step: StepSession, dials: Dials, line: str) -> None:
    (word, rest), view = talk.command_in(line), step.view()
    values = dict(zip(step.step.sliders, dials.values, strict=True))
    answering = "answer" in view.actions
    if word in ("term", "terms"):
        entries = (f"{term}:\n\n{glossary()[term]}" for term in search(rest))
        talk.say_prose(next(entries, "No such term."))
    elif word == "hint":
        if "hint" not in view.actions:
            raise InputError("there is no hint to give here")
        step.hint()
        _say_feedback(steps)
    elif word == "chart":
        if not view.scene:
            raise InputError("there is no chart here")
        say_scene(step.variant.state(step.step, values) if values else view.scene, chart=True)
    elif line and view.scene and values and (word == "set" or not (answering and view.prompt)):
        dials.take(rest if word == "set" else line)
        say(f"Now {dials}.")
        moved = dict(zip(values, dials.values, strict=True))
        say_scene(step.variant.state(step.step, moved), chart=False)
    elif answering and (line or not view.prompt):
        step.answer(_attempt(view, line) if view.prompt else Attempt(sliders=values))
        _say_outcome(steps, view, step.view(), dials)
    elif line:
        raise InputError("type help to hear what you can do here")


def _attempt(view: StepView, line: str) -> Attempt:
    if isinstance(prompt := view.prompt, Options):
        return prompt.attempts[prompt.order[talk.number_in(line, len(prompt.order))]]
    if isinstance(prompt, Lines):
        digits, count = re.sub(r"[\s,;]", "", line), len(prompt.order)
        if sorted(digits) != list("123456789"[:count]):
            raise InputError(f"give each number from 1 to {count} once")
        return Attempt(picks=tuple(prompt.order[int(digit) - 1] for digit in digits))
    return Attempt(text=line)


def _say_outcome(steps: _Steps, before: StepView, view: StepView, dials: Dials) -> None:
    if isinstance(prompt := view.prompt, Blank) and view.feedback.said is not Said.UNREAD:
        say(f"Read as {prompt.echo(prompt.text)}.")
    if isinstance(prompt, Options):
        happened = (i for i, mark in prompt.marks.items() if mark is OptionMark.HAPPENED)
        say(*(f"What happens instead: {prompt.texts[i]}" for i in happened))
    _say_feedback(steps)
    if not before.scene:
        _say_scene(view, dials)
