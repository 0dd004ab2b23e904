"""The lines under the cards: during play, while the cards turn, and at the end."""

from collections.abc import Callable, Sequence

from textual.geometry import Size

from regretlab.bandit import Debrief, Grading, RegretEstimate, View
from regretlab.bandit.debrief import margin_of
from regretlab.bandit.occasion import Occasion
from regretlab.bandit.perfect.verdict import verdict_on
from regretlab.bandit.race import Race
from regretlab.bandit.session import GameView
from regretlab.bandit.settings import why_ungraded
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row, marked
from regretlab_tui.play.questions import Question
from regretlab_tui.play.words import commentary, grades, tour, verdicts
from regretlab_tui.play.words.scoresheet import story
from regretlab_tui.ui.painted import Showing, length, wrapped
from regretlab_tui.ui.phrases import counted, sentence

Lines = Callable[[int, int], list[Row]]
"""Rows for a width and a height."""
_LONGEST_TUG = 61
_LABEL_WIDTH = 10
SOLVING: Row = [("Solving the game…", Ink.TRUTH)]
_AT_STAKE = {Occasion.DAILY: "today's only try", Occasion.TOUR: "this table"}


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
    question: Question | None,
    prompt: Row,
    width: int,
    height: int,
) -> list[Row]:
    race, seen = now.race, now.seen
    title = seen.rival.TITLE
    rival: Row = [(f"▲ {title}", Ink.RIVAL.bold), (f" {commentary.rivals_move(race)}", Ink.TEXT)]
    if seen.opening and not seen.played:
        rows: list[Row] = [
            [(tour.FREE_CARDS, Ink.TEXT)],
            prompt or [(tour.question(seen), Ink.YOU.bold)],
        ]
        return [[], *rows]
    if question is Question.COMMIT and now.on_mistakes:
        winnings: Row = [(commentary.COMMITTED, Ink.LOSS)]
    else:
        winnings = _winnings(now, estimated, width)
    rows = [winnings, prompt or rival] if height < 5 else [winnings, rival, prompt]
    return [[], *rows] if height > 2 else rows


def _winnings(now: GameView, estimated: tuple[View, RegretEstimate] | None, width: int) -> Row:
    race = now.race
    if not now.seen.played:
        return [("Press 1 or 2, or click an arm, to take a card. You win what it says.", Ink.TEXT)]
    yours, its = commentary.winnings(race, estimated)
    row: Row = [(f"● {yours}", Ink.YOU.bold), (f"   ▲ {its}" if its else "", Ink.RIVAL.bold)]
    if now.on_mistakes:
        return row
    who, ink = commentary.leader(race, estimated)
    lead: Row = [(f"   {who}", ink)]
    return row + lead if length(row + lead) <= width else row


def prompt_for(now: GameView, question: Question | None) -> Row:
    if question is Question.COMMIT:
        left = counted(now.seen.horizon - now.seen.played, "round")
        which = f" Commit the last {left} to which arm? 1 or 2 ends the deal; Esc cancels. "
        return [(which, Ink.YOU.badge)]
    if question:
        aid = "A hint" if question is Question.HINT else "X-ray"
        price = f"{aid} makes {_AT_STAKE.get(now.occasion, 'this deal')} practice, for good."
        return [(f" {price} y goes on; Esc cancels. ", Ink.TRUTH.badge)]
    if now.hint is not None:
        return [(" Hint ", Ink.TRUTH.badge), (f" {grades.hint(now.seen, now.hint)}", Ink.TRUTH)]
    if now.tip:
        return [(" Tip ", Ink.GAIN.badge), (f" {commentary.tip(*now.tip)}", Ink.GAIN.bold)]
    return []


def while_turning(race: Race, reach: float, all_turned: bool, width: int, height: int) -> list[Row]:
    """`reach` is the furthest that the lead will swing."""
    lead, rival = race.lead or 0, race.seen.rival.TITLE
    who, ink = commentary.by_margin(lead, rival, exact=all_turned)
    doing = "Now the truth about the arms." if all_turned else f"{rival} turns its cards over…"
    tug = _tug(lead / (reach or 1), rival, width)
    return [[], [(doing, Ink.MUTED)], [(marked(who, ink), ink.bold)], tug]


def while_the_truth_drops(width: int, height: int) -> list[Row]:
    return [[], [("Now the truth about the arms.", Ink.MUTED)]]


def _tug(pull: float, rival: str, width: int) -> Row:
    """A rope between the two, with a knot from −1, at the rival's end, to 1 at yours."""
    half = max((min(width, _LONGEST_TUG) - len(rival) - 10) // 2, 1)
    cells = round(abs(pull) * half)
    rope = "━" * (cells - 1)
    left = "▲" + rope if cells and pull < 0 else ""
    right = rope + "●" if cells and pull > 0 else ""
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
    if debrief.deal.opening:
        return _choices(debrief, grading, width)
    paid = verdicts.cards_paid(Race.revealed(debrief))
    blocks = [] if on_mistakes else [money([debrief], paid, width)]
    if ungraded := why_ungraded(debrief.settings):
        said = f"{sentence(ungraded)} {story(debrief)}"
        blocks.append(labelled("Skill", [(said, Ink.TEXT)], width))
    elif grading is None:
        blocks.append(labelled("Skill", [("Grading your moves…", Ink.MUTED)], width))
    else:
        blocks += skill_and_costliest([debrief], [grading], width, on_mistakes=on_mistakes)
    rows = [row for block in blocks for row in block]
    if height >= max(len(rows) + len(blocks) - 1, 8):
        return [row for block in blocks for row in [*block, []]]
    return [[], *rows] if len(rows) < height else rows


def _choices(debrief: Debrief, grading: Grading | None, width: int) -> list[Row]:
    if grading is None:
        return [[("Grading your moves…", Ink.MUTED)]]
    headline, ink = tour.choices(grading)
    row: Row = [(f" {headline} ", ink.badge), (f" {tour.costs(debrief, grading)}", Ink.TEXT)]
    named = _costliest([debrief], [grading]) if grading.you.worth_naming else []
    return [*wrapped(row, width), *(wrapped(named, width) if named else ())]


def money(debriefs: Sequence[Debrief], why: str, width: int, what: str = "") -> list[Row]:
    headline, ink = verdicts.money(margin_of(debriefs), debriefs[0].settings.policy.TITLE, what)
    return labelled("Money", [(f" {headline} ", ink.badge), (f" {why}", Ink.TEXT)], width)


def skill_and_costliest(
    debriefs: Sequence[Debrief], gradings: Sequence[Grading], width: int, on_mistakes: bool = False
) -> list[list[Row]]:
    verdict, rival = verdict_on(debriefs, gradings), debriefs[0].settings.policy.TITLE
    headline, ink = verdicts.skill(verdict, rival)
    skill: Row = [(f" {headline} ", ink.badge)]
    if not on_mistakes and (deserts := verdicts.deserts(verdict)):
        skill.append((f" {deserts}", Ink.TEXT.bold))
    skill.append((f" {verdicts.evidence(verdict, rival)}", Ink.TEXT))
    costliest = _costliest(debriefs, gradings)
    return [labelled("Skill", skill, width), labelled("Costliest", costliest, width)]


def _costliest(debriefs: Sequence[Debrief], gradings: Sequence[Grading]) -> Row:
    worst = {i: x.you.worth_naming[0] for i, x in enumerate(gradings) if x.you.worth_naming}
    if not worst:
        erred = any(grading.you.costliest for grading in gradings)
        return [("Only small mistakes." if erred else "Nothing: every move was best.", Ink.TEXT)]
    index = max(worst, key=lambda index: worst[index].cost)
    mistake, deal = worst[index], f"deal {index + 1}, " if len(debriefs) > 1 else ""
    cost = f"{deal}{verdicts.rounds_of(mistake)} on arm {mistake.arm} cost {fixed(mistake.cost)}"
    why = verdicts.why(debriefs[index], mistake.worst_round)
    return [(sentence(cost), Ink.TEXT.bold), (f" {why}", Ink.TEXT)]


def labelled(label: str, row: Row, width: int) -> list[Row]:
    first, *rest = wrapped(row, width - _LABEL_WIDTH)
    indent = (" " * _LABEL_WIDTH, Ink.MUTED)
    return [[(label.ljust(_LABEL_WIDTH), Ink.MUTED), *first], *([indent, *line] for line in rest)]
