"""A widget for each way in which a step can ask for an answer."""

from typing import assert_never

from textual.containers import VerticalGroup

from regretlab.errors import Ambiguous, InputError
from regretlab.labs.step_session import Said, StepView
from regretlab.labs.steps.prompts import Blank, Lines, OptionMark, Options, Prompt, Sliders
from regretlab.labs.work import Attempt
from regretlab_tui.palette import Ink
from regretlab_tui.ui.field import Box
from regretlab_tui.ui.line_list import LineList, ProofSorter
from regretlab_tui.ui.painted import Caption

_MARKS = {
    OptionMark.RIGHT: ("✓", Ink.GAIN),
    OptionMark.WRONG: ("✗", Ink.LOSS),
    OptionMark.PREDICTED: ("●", Ink.YOU),
    OptionMark.HAPPENED: ("◆", Ink.TRUTH),
    OptionMark.FAULTY: ("{}◆", Ink.TRUTH),
    OptionMark.SOUND: ("{}", Ink.MUTED),
}


class Answer(VerticalGroup):
    """The base of the others. As it stands, it serves a step with nothing to type or pick."""

    def attempt(self) -> Attempt:
        return Attempt()

    def show(self, view: StepView) -> None:
        pass

    def retype(self, text: str) -> None:
        pass


class _Options(Answer):
    def __init__(self, prompt: Options) -> None:
        self._attempts, self._list = prompt.attempts, LineList(prompt.texts, prompt.order)
        super().__init__(self._list)

    def attempt(self) -> Attempt:
        return self._attempts[self._list.chosen]

    def show(self, view: StepView) -> None:
        assert isinstance(view.prompt, Options)
        self._list.picks_cost = view.worth is not None
        marks = ((index, *_MARKS[mark]) for index, mark in view.prompt.marks.items())
        self._list.mark({index: (label.format(index + 1), ink) for index, label, ink in marks})
        if view.done:
            self._list.close(view.prompt.order)


class _Lines(Answer):
    def __init__(self, prompt: Lines) -> None:
        self._sorter = ProofSorter(prompt.texts, prompt.order)
        super().__init__(self._sorter)

    def attempt(self) -> Attempt:
        return Attempt(picks=tuple(self._sorter.order[: self._sorter.placed]))

    def show(self, view: StepView) -> None:
        assert isinstance(view.prompt, Lines)
        self._sorter.lay_out(view.prompt.order, view.prompt.placed)
        if view.done:
            self._sorter.close()


class _Blank(Answer):
    def __init__(self, prompt: Blank) -> None:
        self._prompt, self._echo = prompt, Caption(classes="echo")
        self._box = Box(placeholder="your answer", compact=True, max_length=250)
        super().__init__(self._box, self._echo)

    def attempt(self) -> Attempt:
        return Attempt(text=self._box.value.strip())

    def show(self, view: StepView) -> None:
        assert isinstance(view.prompt, Blank)
        self._box.value, self._box.disabled = view.prompt.text, view.done
        self._box.cursor_position = len(self._box.value)
        if view.feedback.said is Said.WRONG:
            self._box.select_all()  # typing replaces it, and an arrow edits it
        self.on_input_changed()

    def retype(self, text: str) -> None:
        self._box.value, self._box.select_on_focus = text, False
        self._box.cursor_position = len(text)

    def on_input_changed(self) -> None:
        guide = "" if self._box.disabled else self._prompt.guide
        try:
            reading = self._prompt.echo(self._box.value)
            self._echo.show([(f"Read as {reading}   ", Ink.YOU), (guide, Ink.MUTED)])
        except InputError as error:
            unclear = isinstance(error, Ambiguous)
            self._echo.show([(str(error), Ink.RIVAL) if unclear else (guide, Ink.MUTED)])


def answer_for(prompt: Prompt | None) -> Answer:
    match prompt:
        case Options():
            return _Options(prompt)
        case Lines():
            return _Lines(prompt)
        case Blank():
            return _Blank(prompt)
        case Sliders() | None:
            return Answer(classes="-none")
        case _:
            assert_never(prompt)
