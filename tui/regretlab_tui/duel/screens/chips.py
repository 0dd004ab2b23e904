"""The bout with seats swapped: place ten chips, and the computer answers with its best rule."""

from collections.abc import Callable
from functools import partial

from regretlab.duel.chips import GAMES, ChipsBout
from regretlab.notation.printing import figure
from regretlab_tui.charts.plot import Plot
from regretlab_tui.duel import bout_words, chips_words, plots
from regretlab_tui.duel.screens.bout import BOUT_KEYS, BoutScreen, by_rival
from regretlab_tui.duel.widgets.chips_board import ChipsBoard
from regretlab_tui.palette import Ink, Row


class ChipsScreen(BoutScreen[ChipsBout]):
    TOPIC = "duel/chips"
    ARRIVAL = 10
    BINDINGS = [*BOUT_KEYS]

    board: ChipsBoard

    def __init__(self, session: ChipsBout, go_on: Callable[[], object] | None = None) -> None:
        super().__init__(session, go_on)
        self.board = ChipsBoard(session, self.changed, self.refuse)

    def locking_in(self) -> Callable[[], object]:
        return partial(self.session.lock_in, self.session.stacks)

    def draw(self) -> None:
        bout, stacks = self.session.bout, self.session.stacks
        answer = bout.strikes[-1] if bout.strikes else None
        self.board.show(answer)
        if not answer or answer.stacks != stacks:
            then = "" if stacks.in_hand else " Enter shows them to the computer."
            self.saying.show([(chips_words.placing(stacks), Ink.TEXT), (then, Ink.YOU.bold)])
        elif bout.reveal:
            result = by_rival(chips_words.answered(answer))
            self.saying.show(bout_words.over(bout.score, result, "what they prove"))
        else:
            advice = f" {chips_words.weakness(answer)} Move some chips."
            self.saying.show([*by_rival(chips_words.answered(answer)), (advice, Ink.TEXT)])

    def draw_hunt(self, share: float) -> None:
        self.board.show(None)
        self.saying.show(by_rival(chips_words.STUDYING))

    def draw_games(self, share: float) -> None:
        answer, index = self.session.bout.strikes[-1], int(share * GAMES)
        self.board.show(answer, index + 1)
        self.saying.show([(chips_words.game(answer, index), Ink.TEXT)])

    def strikes_so_far(self) -> tuple[Row, Plot | None]:
        bout = self.session.bout
        if not bout.strikes:
            return [(chips_words.RULES, Ink.MUTED)], None
        misses = [figure(answer.miss, 3) for answer in bout.strikes]
        return bout_words.log(misses, bout.best, highest=True), plots.its_guesses(bout.strikes[-1])

    def whole_picture(self) -> tuple[Plot, None, str]:
        floor = self.session.bout.reveal
        assert floor
        return plots.floor_under(floor), None, chips_words.proved(floor)
