"""The lines under the timeline: one round of a replay, or its costliest mistake."""

from regretlab.bandit import Debrief, Grading
from regretlab.bandit.perfect.grading import Mistake
from regretlab.bandit.view import ArmView
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.words import grades as words
from regretlab_tui.play.words import verdicts
from regretlab_tui.ui.phrases import capitalised, counted, signed


def overview(debrief: Debrief, grading: Grading | None) -> list[Row]:
    replay: Row = [("Press ← or →, or click a move, to replay it.", Ink.MUTED)]
    if grading is None:
        return [replay]
    if not grading.you.worth_naming:
        return [[(words.tally(grading.you), Ink.TEXT)], replay]
    return [[(verdicts.explained(debrief, grading.you.worth_naming[0]), Ink.TEXT)], replay]


def describe_round(debrief: Debrief, grading: Grading | None, round_: int) -> list[Row]:
    """What both of you did, what you knew beforehand, and how good your move was."""
    view = debrief.view_after(round_ - 1)
    knew = f"arm 1 {_known(view.arm(1))}; arm 2 {_known(view.arm(2))}"
    yours, its = (
        f"arm {side.arms[round_ - 1]} for {signed(side.rewards[round_ - 1])}"
        for side in (debrief.you, debrief.rival)
    )
    rows: list[Row] = [
        [
            (f"Round {round_}  ", Ink.TEXT.bold),
            (f"● You pulled {yours}   ", Ink.YOU),
            (f"▲ {debrief.settings.policy.TITLE} pulled {its}", Ink.RIVAL),
        ],
        [(f"You had seen: {knew}.", Ink.MUTED)],
    ]
    if grading:
        rows.append(_graded(debrief, grading.you.mistake_in(round_), round_))
    return rows


def _known(arm: ArmView) -> str:
    if arm.mean is None:
        return "untried"
    return f"mean {fixed(arm.mean)} in {counted(arm.pulls, 'card')}"


def _graded(debrief: Debrief, mistake: Mistake | None, round_: int) -> Row:
    if mistake is None:
        return [(" Best move ", Ink.GAIN.badge), (" Perfect play does no better.", Ink.TEXT)]
    run = f"{verdicts.rounds_of(mistake)}, total " if len(mistake.rounds) > 1 else ""
    label = f" {capitalised(mistake.mark.name.lower())}, {run}loss {fixed(mistake.cost, 3)} "
    why = verdicts.why(debrief, round_)
    return [(label, words.INKS[mistake.mark].badge), (f" {why}", Ink.TEXT)]
