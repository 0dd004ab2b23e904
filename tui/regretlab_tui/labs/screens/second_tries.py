"""The lab steps that have come back today."""

from textual.widget import Widget

from regretlab.labs.second_tries import SecondTries
from regretlab_tui.labs import words
from regretlab_tui.labs.screens.steps import StepsScreen
from regretlab_tui.ui.painted import Caption


class SecondTriesScreen(StepsScreen):
    TOPIC = "labs/lab"

    def __init__(self, session: SecondTries) -> None:
        super().__init__(session, "Second tries")

    def _refresh_view(self) -> None:
        step = self._steps.step
        self._strip.title = f"Second try: {step.variant.lab.title}" if step else "Second tries"
        super()._refresh_view()

    def other_page(self) -> Widget:
        ending = Caption(classes="prose")
        ending.show(words.second_tries(self._view.grasps))
        return ending

    def action_open_chosen(self) -> None:
        self.action_back()
