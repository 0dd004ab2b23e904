"""One step of a lab in play: answers, hints, its game, and what is said of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from regretlab.bandit import Game
from regretlab.bandit.session import GameSession
from regretlab.bandit.theory.explore_game import ExploreGame, ExploreSession, Phase
from regretlab.errors import InputError
from regretlab.labs.progress import LabProgress
from regretlab.labs.scenes import SceneView
from regretlab.labs.scenes.bandit import GameState
from regretlab.labs.steps.base import Advice, Grasp, Question, Step, Text, Verdict
from regretlab.labs.steps.goal import Goal
from regretlab.labs.steps.options import Prediction
from regretlab.labs.steps.prompts import Lines, Prompt
from regretlab.labs.steps.typed import Typed
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt, StepWork
from regretlab.sliders import Slider
from regretlab.store.files import failure_of


class Said(Enum):
    NOTHING = auto()
    RIGHT = auto()
    WRONG = auto()
    RECORDED = auto()
    NOTED = auto()
    """A prediction in a sealed lab."""
    UNRECORDED = auto()
    """The sliders have left the setting that was recorded."""
    OUTCOME = auto()
    UNREAD = auto()
    HINT = auto()
    SOLUTION = auto()
    EARLIER = auto()
    """What was said of an answer that has since been edited."""
    GOAL_OPEN = auto()
    GOAL_MISSED = auto()
    GOAL_REACHED = auto()
    GAME_LOST = auto()


class Action(StrEnum):
    ANSWER = auto()
    REPLAY = auto()
    HINT = auto()
    NEXT = auto()
    SKIP = auto()
    RESET = auto()


@dataclass(frozen=True)
class Feedback:
    said: Said
    text: str = ""
    """The author's words, the setting of the sliders, or why an answer could not be read."""
    advice: Advice | None = None
    hint: tuple[int, int] = (0, 0)
    """Which hint this is, and of how many."""


@dataclass(frozen=True)
class StepView:
    text: str
    prompt: Prompt | None
    feedback: Feedback
    grasp: Grasp
    actions: frozenset[Action]
    scene: SceneView | None
    """None if there is none, if a game is being played, or until a prediction is made."""
    sliders: Mapping[str, Slider]
    """Each starts where it now stands."""
    not_saved: str

    @property
    def done(self) -> bool:
        return self.grasp is not Grasp.OPEN


class StepSession:
    def __init__(
        self,
        progress: LabProgress,
        step: Step,
        solutions: bool,
        finished: Callable[[Step, Grasp], object] = lambda *_: None,
        revealed: Callable[[Step], object] = lambda _: None,
    ) -> None:
        """Without `solutions`, the hints stop short of the answer."""
        self._progress, self.step = progress, step
        self._sealed, self._revealed = progress.lab.SEALED, revealed
        self._solutions, self._finished = solutions and not self._sealed, finished
        self.variant = variant = Variant(progress.lab, progress.work.seed)
        self._result = step.result(variant, progress.work.steps.get(step.id))
        self._hints: list[Feedback] = []
        if isinstance(step, Question):
            for number, hint in enumerate(map(variant.scope.text, step.hints), 1):
                self._hints.append(Feedback(Said.HINT, hint, hint=(number, len(step.hints))))
            if self._solutions and (worked := step.worked(variant)):
                self._hints.append(Feedback(Said.SOLUTION, worked))
        self._passing: Feedback | None = None
        self._not_saved = ""
        self._on_show = self._result.last if self._result.done else Attempt()
        """The game that was played, or the setting of the sliders, that the scene shows."""
        self._missed_at: list[Mapping[str, float]] = []
        self.game = self._new_game()
        """The game that the step asks for, while it is being played."""

    def answer(self, attempt: Attempt) -> None:
        """What cannot be read costs nothing, and nor does the same answer twice running."""
        if self._result.done and not self._strayed:
            return
        try:
            verdict = self.step.judged(self.variant, attempt)
        except InputError as error:
            self._passing = Feedback(Said.UNREAD, str(error))
            return
        if attempt.sliders and not verdict.right:
            self._passing = Feedback(Said.GOAL_MISSED, self.step.in_words(self.variant, attempt))
            if attempt.sliders not in (self.variant.snapped(self.step, {}), *self._missed_at):
                self._missed_at.append(attempt.sliders)
                self._record(lambda work: setattr(work, "misses", work.misses + 1))
            return

        attempt = self.step.recorded(attempt) if self._sealed else attempt
        drawn = self._progress.drawn

        def note(work: StepWork) -> None:
            work.moves, work.drawn = "", drawn
            if attempt not in work.attempts[-1:]:
                work.attempts.append(attempt)

        self._passing = None
        self._record(note)
        if self._result.done:
            self._finished(self.step, self.grasp)

    def slide(self, values: Mapping[str, float]) -> None:
        """Move the sliders. Raises InputError for a setting that the scene cannot show."""
        self.variant.state(self.step, values)
        self._on_show = Attempt(sliders=dict(values))
        self.revise()
        if self._sealed and self._result.done and isinstance(self.step, Goal):
            strayed = values != self._result.last.sliders
            self._passing = Feedback(Said.UNRECORDED) if strayed else None

    def revise(self) -> None:
        """The answer is being changed, so what was said of the last one no longer holds."""
        feedback = self._passing or self._standing_feedback()
        explained = isinstance(self.step, Typed) and (feedback.text or feedback.advice)
        if feedback.said is Said.WRONG and explained:
            self._passing = replace(feedback, said=Said.EARLIER)
        elif feedback.said in (Said.WRONG, Said.UNREAD):
            self._passing = Feedback(Said.NOTHING)
        elif feedback.said is Said.GOAL_MISSED:
            self._passing = None

    def hint(self) -> None:
        """Give the next hint or, once all have been seen, each again in turn."""
        if self._hints and not self._result.done:
            self._passing = self._hints[self._result.hints % len(self._hints)]
            self._record(lambda work: setattr(work, "hints", work.hints + 1))
            if self._passing.said is Said.SOLUTION:
                self._revealed(self.step)

    def replay(self) -> None:
        if self._lost:
            self.game, self._passing = self._new_game(), None

    def view(self) -> StepView:
        self._collect_game()
        step, result, variant = self.step, self._result, self.variant
        done, is_text, prompt = result.done, isinstance(step, Text), step.prompt(variant, result)
        feedback = self._passing or self._standing_feedback()
        if feedback.said is Said.SOLUTION and isinstance(prompt, Lines):
            prompt = replace(prompt, order=step.solution(variant).picks, placed=len(prompt.order))
        offered = {
            Action.ANSWER: self._strayed or not (done or is_text or self.game or self._lost),
            Action.REPLAY: self._lost,
            Action.HINT: bool(self._hints) and not done,
            Action.NEXT: (done or is_text) and not self._strayed,
            Action.SKIP: not (done or is_text),
            Action.RESET: done and not is_text,
        }
        hidden = self.game or (isinstance(step, Prediction) and not done)
        sliders = {
            name: replace(slider, start=self._on_show.sliders.get(name, slider.start))
            for name, slider in variant.sliders(step).items()
        }
        return StepView(
            variant.scope.text(step.text),
            prompt,
            feedback,
            self.grasp,
            frozenset(action for action, allowed in offered.items() if allowed),
            None if hidden else variant.scene(step, self._on_show),
            sliders,
            self._not_saved,
        )

    @property
    def grasp(self) -> Grasp:
        return self.step.grasp(self._result, solutions=self._solutions)

    @property
    def _strayed(self) -> bool:
        return bool(self._passing and self._passing.said is Said.UNRECORDED)

    @property
    def _lost(self) -> bool:
        """A game has been played out without meeting its goal."""
        show = self.step.show
        return bool(show and show.played and not (self.game or self._result.done))

    def _standing_feedback(self) -> Feedback:
        step, result = self.step, self._result
        verdict = result.marked[-1][1] if result.marked else Verdict(False)
        if result.done and isinstance(step, Prediction | Question):
            if self._sealed and isinstance(step, Goal) and step.sliders:
                return Feedback(Said.RECORDED, step.in_words(self.variant, result.last))
            if self._sealed:
                return Feedback(Said.RECORDED if isinstance(step, Question) else Said.NOTED)
            said = Said.RIGHT if isinstance(step, Question) else Said.OUTCOME
            explained = f"{verdict.says} {self.variant.scope.text(step.explain)}"
            return Feedback(Said.GOAL_REACHED if isinstance(step, Goal) else said, explained)
        if isinstance(step, Goal):
            in_game = Said.GAME_LOST if self._lost else Said.NOTHING
            return Feedback(Said.GOAL_OPEN if step.sliders else in_game)
        if result.marked and isinstance(step, Question) and not result.done:
            if verdict.says or verdict.advice:
                return Feedback(Said.WRONG, verdict.says, verdict.advice)
            return Feedback(Said.WRONG, advice=step.advice(self.variant, result.last))
        return Feedback(Said.NOTHING)

    def _new_game(self) -> GameSession | ExploreSession | None:
        step = self.step
        if self._result.done or not (isinstance(step, Goal) and step.show and step.show.played):
            return None
        if isinstance(state := self.variant.state(step, {}), ExploreGame):
            return ExploreSession(state.sigma)
        assert isinstance(state, GameState)
        moves = self._progress.work.steps.get(step.id, StepWork()).moves
        game = Game.replaying(state.settings, state.deal, moves[: state.settings.horizon])

        def save() -> None:
            played = game.moves
            self._progress.change(lambda work: setattr(work.at(step.id), "moves", played))

        return GameSession(game, save, on_mistakes="mistakes" in step.goal)

    def _collect_game(self) -> None:
        """A game that has ended is an answer."""
        if isinstance(self.game, GameSession) and self.game.game.finished:
            self._on_show = Attempt(text=self.game.game.moves)
        elif isinstance(self.game, ExploreSession) and self.game.view().phase is Phase.FITTED:
            picks = self.game.view().game.picks
            self._on_show = Attempt(picks=tuple(pick.yours.explore for pick in picks))
        else:
            return
        self.game = None
        self.answer(self._on_show)

    def _record(self, change: Callable[[StepWork], object]) -> None:
        progress, step = self._progress, self.step
        self._not_saved = failure_of(lambda: progress.change(lambda work: change(work.at(step.id))))
        self._result = step.result(self.variant, progress.work.at(step.id))
        if self._result.done and isinstance(step, Goal):
            self._on_show = self._result.last
