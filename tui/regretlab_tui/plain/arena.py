"""The arena's views, each once it has settled."""

from regretlab.bandit.arena.contest import Contest
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.arena.simulation import last
from regretlab_tui.arena import words
from regretlab_tui.arena.views import OPENING, VIEWS, display_of, simulation_for
from regretlab_tui.plain import talk
from regretlab_tui.plain.scenes import say_chart


def watch(contest: Contest = OPENING) -> None:
    def say_view(index: int) -> None:
        view = list(VIEWS)[index]
        talk.begin(f"{VIEWS[view]}: {words.terms(contest, view, ', ')}. Simulating.")
        display = display_of(view, last(simulation_for(view, contest, Progress())))
        talk.say_table(display.table)
        talk.say(display.sentence)
        say_chart(display.main)

    say_view(0)
    title = "The arena's views. For another problem, use the command regretlab simulate."
    talk.menu(title, lambda: list(VIEWS.values()), say_view)
