"""A step that is answered by moving sliders, or by playing a game."""

from collections.abc import Iterator

from regretlab.bandit.policies import Perfect
from regretlab.bandit.theory.explore_game import HORIZONS, ExploreGame
from regretlab.errors import InputError, located
from regretlab.labs.scenes.bandit import GameState
from regretlab.labs.scope import Expression
from regretlab.labs.steps.base import Question, StepResult, Verdict
from regretlab.labs.steps.prompts import Sliders
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt
from regretlab.notation.printing import figure


class Goal(Question, frozen=True, kw_only=True, tag="goal"):
    goal: str = ""
    """A game needs none: finishing it is enough."""
    reach: dict[str, Expression] = {}
    """Slider values that meet the goal."""

    def mark(self, variant: Variant, attempt: Attempt) -> Verdict:
        return Verdict(bool(variant.watching(self, attempt).value(self.goal or 1)))

    def solution(self, variant: Variant) -> Attempt:
        state = variant.state(self, {})
        if isinstance(state, GameState):
            return Attempt(text=state.played_by(Perfect()).moves)
        if isinstance(state, ExploreGame):
            for _ in HORIZONS:
                state = state.picking(1)
            return Attempt(picks=tuple(pick.minimax.explore for pick in state.picks))
        with located("reach"):
            values = {name: variant.scope.value(value) for name, value in self.reach.items()}
        return Attempt(sliders=variant.snapped(self, values))

    def prompt(self, variant: Variant, result: StepResult) -> Sliders | None:
        return Sliders() if self.sliders else None

    def in_words(self, variant: Variant, attempt: Attempt) -> str:
        if self.sliders:
            return ", ".join(self._settings(variant, attempt, "="))
        return "N = " + ", ".join(map(str, attempt.picks)) if attempt.picks else attempt.text

    @property
    def has_solution(self) -> bool:
        return bool(self.sliders or self.working)

    def give_away(self, variant: Variant) -> str:
        if not self.sliders:
            return ""
        return f"Set {' and '.join(self._settings(variant, self.solution(variant), 'to'))}."

    def faults(self, variant: Variant) -> Iterator[str]:
        for field in ("show", "sliders", "goal", "reach"):
            if not (getattr(self, field) or (self.show and self.show.played)):
                raise InputError(f"{field}: a goal needs it, unless it is a game to play")
        if unknown := self.reach.keys() - self.sliders.keys():
            raise InputError(f"reach: there is no slider {min(unknown)}")
        right = self.solution(variant)
        with located("goal"):
            if not self.mark(variant, right).right:
                yield f"goal: it is not met by {'reach' if self.reach else 'perfect play'}"
            elif self.sliders and self.mark(variant, Attempt()).right:
                yield "goal: it is already met where the sliders start"

    def _settings(self, variant: Variant, attempt: Attempt, verb: str) -> list[str]:
        sliders, values = variant.sliders(self), variant.snapped(self, attempt.sliders)
        return [f"{sliders[name].name} {verb} {figure(x)}" for name, x in values.items()]
