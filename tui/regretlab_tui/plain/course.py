"""The course map."""

from regretlab.course.marks import Marks
from regretlab.course.standing import Cell, Reached, Standing
from regretlab_tui.home.entries import STAGES, cell_text
from regretlab_tui.plain import talk
from regretlab_tui.ui.phrases import sentence


def standing_now() -> Standing:
    list((marks := Marks()).refresh())
    return Standing(marks)


def say_map() -> None:
    talk.begin("The course map.")
    for cells in standing_now().course:
        talk.say(f"{cells[0].result.claim}.", sentence("; ".join(map(_reached, STAGES, cells))))
    talk.ask("Enter goes back.")


def _reached(stage: str, cell: Cell) -> str:
    reached = f"{stage}: {cell_text(cell) or 'not yet'}"
    return f"{reached} your own" if cell.reached is Reached.SHAKY else reached
