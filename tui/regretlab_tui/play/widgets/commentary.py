"""The lines under the cards: during play, while the cards turn, and at the end."""

from collections.abc import Callable, Sequence

from textual.geometry import Size

from regretlab.bandit import Debrief, Grading, RegretEstimate, View
from regretlab.bandit.modes.match import MATCH
from regretlab.bandit.perfect.verdict import verdict_on
from regretlab.bandit.race import Race
from regretlab.bandit.session import GameView, Question
from regretlab.bandit.settings import why_ungraded
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.words import commentary, grades, verdicts
from regretlab_tui.play.words.scoresheet import kind, story
from regretlab_tui.ui.painted import Showing, length, wrapped
from regretlab_tui.ui.phrases import counted

Lines = Callable[[int, int], list[Row]]
"""Rows for a width and a height."""
_LONGEST_TUG = 61
_LABEL = "{:<10}"


class Commentary(Showing[Lines], can_focus=True):
    """It holds the focus for the table, which is never painted and so cannot."""

    def rows(self, lines: Lines, width: int, height: int) -> list[Row]:
        return lines(width, height)[:height]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Blank rows come only out of room that is spare."""
        return sum(map(bool, self.write(width, viewport.height)))


def during_play(
    now: GameView,
    estimated: tuple[View, RegretEstimate] | None,
    solving: bool,
    width: int,
    height: int,
) -> list[Row]:
    race = now.race
    rival: Row = [
        (f"▲ {race.seen.rival.TITLE}", Ink.RIVAL.bold),
        (f" {commentary.rivals_move(race)}", Ink.TEXT),
    ]
    deal = " this deal" * (now.event == MATCH)
    for what in (f"{deal} so far" * bool(now.seen.played), deal, ""):
        who, ink, why = commentary.leader(race, estimated, what)
        if length(lead := [(who, ink.bold), (f": {why}" * bool(who), Ink.TEXT)]) <= width:
            break
    else:
        del lead[1:]  # a figure cut short would mislead, and the cards show both totals
    if now.on_mistakes:
        committing = now.question is Question.COMMIT
        lead = [
            (commentary.COMMITTED, Ink.LOSS) if committing else (commentary.ON_MISTAKES, Ink.MUTED)
        ]
    prompt = [("Solving the game…", Ink.TRUTH)] if solving else _prompt(now)
    if height < 3:
        return [list(prompt) or rival, lead]
    chance = race.chance_ahead or 0.5
    if race.unknown_moves and estimated:
        chance = estimated[1].ahead + estimated[1].level / 2
    tug = _tug(2 * chance - 1, race.seen.rival.TITLE, width) * (not now.on_mistakes)
    return (
        [[], rival, lead, list(prompt)] if height < 7 else [rival, [], lead, tug, [], list(prompt)]
    )


def _prompt(now: GameView) -> Row:
    if now.question is Question.COMMIT:
        left = counted(now.seen.horizon - now.seen.played, "round")
        return [
            (
                f" Commit the last {left} to which arm? 1 or 2 ends the deal; Esc cancels. ",
                Ink.YOU.badge,
            )
        ]
    if now.question:
        aid = "A hint" if now.question is Question.HINT else "X-ray"
        loses = {"daily": "today's only deal", "ladder": "this ladder game"}.get(
            kind(now.event, practice=False), "this deal"
        )
        return [
            (f" {aid} makes {loses} practice, for good. y goes on; Esc cancels. ", Ink.TRUTH.badge)
        ]
    if now.hint is not None:
        return [(" Hint ", Ink.TRUTH.badge), (f" {grades.hint(now.seen, now.hint)}", Ink.TRUTH)]
    return (
        [(" Tip ", Ink.GAIN.badge), (f" {commentary.tip(*now.tip)}", Ink.GAIN.bold)]
        if now.tip
        else []
    )


def while_turning(race: Race, reach: float, all_turned: bool, width: int, height: int) -> list[Row]:
    """`reach` is the furthest that the lead will swing."""
    lead, rival = race.lead or 0, race.seen.rival.TITLE
    who, ink = commentary.by_margin(lead, rival, exact=all_turned)
    doing = "Now the truth about the arms." if all_turned else f"{rival} turns its cards over…"
    return [[], [(doing, Ink.MUTED)], [(who, ink.bold)], _tug(lead / (reach or 1), rival, width)]


def _tug(pull: float, rival: str, width: int) -> Row:
    """A rope between the two, with a knot from −1, at the rival's end, to 1 at yours."""
    half = max((min(width, _LONGEST_TUG) - len(rival) - 10) // 2, 1)
    cells = round(abs(pull) * half)
    rope = "━" * (cells - 1)
    left, right = (
        ("▲" + rope if cells and pull < 0 else ""),
        (rope + "●" if cells and pull > 0 else ""),
    )
    return [
        (f"{rival} ", Ink.RIVAL),
        ("─" * (half - len(left)), Ink.FAINT),
        (left, Ink.RIVAL.bold),
        ("┼", Ink.MUTED),
        (right, Ink.YOU.bold),
        ("─" * (half - len(right)), Ink.FAINT),
        (" you", Ink.YOU),
    ]


def at_the_end(
    debrief: Debrief, grading: Grading | None, on_mistakes: bool, width: int, height: int
) -> list[Row]:
    rival = debrief.settings.policy.TITLE
    headline, ink = verdicts.money(debrief.margin, rival)
    rows = [
        labelled(
            "Money",
            [
                (f" {headline} ", ink.badge),
                (f" {verdicts.cards_paid(Race.revealed(debrief))}", Ink.TEXT),
            ],
            width,
        )
    ]
    rows *= not on_mistakes
    if ungraded := why_ungraded(debrief.settings):
        rows.append(
            labelled("Skill", [(f"{ungraded.capitalize()}. {story(debrief)}", Ink.TEXT)], width)
        )
    elif grading is None:
        rows.append(labelled("Skill", [("Grading your moves…", Ink.MUTED)], width))
    else:
        rows += skill_and_costliest([debrief], [grading], width, money=not on_mistakes)
    spaced = height >= max(sum(map(len, rows)) + len(rows) - 1, 8)
    found = [line for lines in rows for line in [*lines, *[[]] * spaced]]
    return [[], *found] if len(found) < height and not spaced else found


def skill_and_costliest(
    debriefs: Sequence[Debrief], gradings: Sequence[Grading], width: int, *, money: bool = True
) -> list[list[Row]]:
    verdict, rival = verdict_on(debriefs, gradings), debriefs[0].settings.policy.TITLE
    headline, ink = verdicts.skill(verdict, rival)
    deserts = f" {verdicts.deserts(verdict)}".rstrip() * money
    skill: Row = [
        (f" {headline} ", ink.badge),
        (deserts, Ink.TEXT.bold),
        (f" {verdicts.evidence(verdict, rival)}", Ink.TEXT),
    ]
    worst = [
        (one.you.costliest[0], index) for index, one in enumerate(gradings) if one.you.costliest
    ]
    if not worst:
        return [
            labelled("Skill", skill, width),
            labelled("Costliest", [("Nothing: no move lost anything.", Ink.TEXT)], width),
        ]
    mistake, index = max(worst, key=lambda found: found[0].cost)
    where = f"deal {index + 1}, " * (len(debriefs) > 1) + verdicts.rounds_of(mistake)
    cost = f"{where.capitalize()} on arm {mistake.arm} cost {fixed(mistake.cost)}."
    why = verdicts.why(debriefs[index], mistake.worst_round)
    return [
        labelled("Skill", skill, width),
        labelled("Costliest", [(cost, Ink.TEXT.bold), (f" {why}", Ink.TEXT)], width),
    ]


def labelled(label: str, row: Row, width: int) -> list[Row]:
    lines = wrapped(row, width - len(_LABEL.format("")))
    return [[(_LABEL.format("" if i else label), Ink.MUTED), *line] for i, line in enumerate(lines)]
