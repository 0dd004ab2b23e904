"""What a lab's chart shows, in a sentence and a small table."""

from regretlab.bandit.theory.explore_game import HORIZONS, SLOPE, ExploreSession
from regretlab.estimation.bounds import Gauge
from regretlab.estimation.curves import bayes_reply
from regretlab.labs.scenes import SceneView
from regretlab.labs.scenes.bandit import GameState
from regretlab.labs.scenes.estimation import PriorState
from regretlab.sliders import Slider
from regretlab_tui.charts.in_words import in_words
from regretlab_tui.charts.plot import Plot
from regretlab_tui.duel import words
from regretlab_tui.labs.figures import parts_of
from regretlab_tui.plain import talk
from regretlab_tui.plain.bandit import say_result
from regretlab_tui.plain.dials import Dials
from regretlab_tui.plain.talk import say
from regretlab_tui.ui.phrases import figure_below, share
from regretlab_tui.workshop import words as workshop


def say_chart(plot: Plot | None) -> None:
    talk.say_all(in_words(plot) if plot else ())


def say_gauge(gauge: Gauge) -> None:
    if gauge.floor is not None and gauge.ceiling and gauge.share is not None:
        floor, ceiling = figure_below(gauge.floor), words.maximum(gauge.ceiling)
        say(f"Floor {floor}, ceiling {ceiling}: {share(gauge.share)} proved.")


def say_scene(scene: SceneView, *, chart: bool) -> None:
    """Without `chart`, it says just the figures that change with the sliders."""
    if isinstance(state := scene.state, GameState):
        return say_result(state.game.debrief(), state.player)
    parts, caption = parts_of(scene)
    for part in parts:
        if not isinstance(part, Plot):
            talk.say_table(part)
        elif chart:
            say_chart(part)
    say(caption)
    if isinstance(state, PriorState) and state.gauge:
        say_gauge(bayes_reply(state.prior, state.problem).gauge)
    return None


def ask_value(slider: Slider, question: str) -> float:
    talk.say_all((dials := Dials([slider])).listed())
    return talk.ask_for(question, dials.take)[0]


def choose_explores(session: ExploreSession) -> None:
    for _ in HORIZONS:
        game = session.view().game
        say(f"T = {game.horizon:,} rounds, and σ = {game.sigma:g}. The adversary picks the gap.")
        session.go_on(ask_value(game.slider, "Type your N."))
        say(workshop.reply(session.view().game.picks[-1]))
        session.go_on()
    question = "Your worst regret falls like T to some power. Guess the power."
    session.go_on(ask_value(SLOPE, question))
    say(workshop.rate(session.view().game, session.view().guess))
