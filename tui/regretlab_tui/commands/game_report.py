"""A debrief on standard output, for a person or for a script."""

from collections.abc import Sequence
from itertools import zip_longest

from regretlab.bandit import Debrief, Grading, grade
from regretlab.bandit.debrief import Side, margin_of
from regretlab.bandit.modes.match import Match
from regretlab.bandit.opening import Opening
from regretlab.bandit.perfect.grading import Grades, grade_if_possible
from regretlab.bandit.settings import why_ungraded
from regretlab.bandit.tour.both_ways import both_ways
from regretlab.bandit.tour.sitting import SittingView
from regretlab.notation.printing import fixed
from regretlab_tui.commands import output
from regretlab_tui.palette import Ink, marked, marked_rows
from regretlab_tui.play.plots import lead_over_match, true_regret
from regretlab_tui.play.words import grades, scoresheet, tour, verdicts
from regretlab_tui.play.words.scoresheet import story
from regretlab_tui.ui.phrases import counted, sentence

_MOVES_EXPLAINED = 3


def print_debrief(debrief: Debrief, *, as_json: bool) -> None:
    ungraded = why_ungraded(debrief.settings)
    grading = None if ungraded else grade([debrief])[0]
    if as_json:
        return output.print_json(_fields(debrief, grading))
    print(scoresheet.terms(debrief.settings) + ("   practice" if debrief.practice else ""))
    print(marked(scoresheet.true_means(debrief), Ink.TRUTH))
    output.print_wrapped("\n" + verdicts.in_all([debrief], [grading] if grading else []))
    output.print_wrapped(story(debrief) + "\n")
    if grading:
        _print_grading(debrief, grading)
    elif ungraded:
        print(f"{sentence(ungraded)}\n")
    output.print_table(marked_rows(scoresheet.table(debrief), scoresheet.INKS))
    output.print_chart(true_regret(debrief, average=False))
    command = scoresheet.same_deal_command(debrief)
    return print(f"Same deal: {command}") if command else None


def print_match(match: Match, debriefs: Sequence[Debrief], *, as_json: bool) -> None:
    gradings = grade_if_possible(debriefs)
    margin, deals = margin_of(debriefs), list(zip_longest(debriefs, gradings))
    if as_json:
        winner = "you" if margin > 0 else "rival" if margin else "tie"
        fields = {"deals": [_fields(*deal) for deal in deals], "margin": margin}
        return output.print_json(fields | {"winner": winner, "seed": match.seed})
    practice = "   practice" if debriefs[0].practice else ""
    print(f"{counted(match.deals, 'deal')} of {scoresheet.terms(match.settings)}{practice}")
    output.print_wrapped(f"\n{verdicts.in_all(debriefs, gradings, ' the match')}\n")
    graded = ("● mistakes", "▲ mistakes") if gradings else ()
    rows = [("", "● you won", f"▲ {match.settings.policy.TITLE} won", *graded)]
    for number, (debrief, grading) in enumerate(deals, 1):
        won = debrief.you.total_reward, debrief.rival.total_reward
        mistakes = (grading.you.mistakes, grading.rival.mistakes) if grading else ()
        rows.append((f"Deal {number}", *map(fixed, won + mistakes)))
    output.print_table(rows)
    output.print_chart(lead_over_match(debriefs))
    return print(f"Same match: {scoresheet.same_match_command(match)}")


def print_table_played(view: SittingView, *, as_json: bool) -> None:
    score, deals = view.score, list(zip(view.finished, view.gradings, strict=True))
    if as_json:
        fields = {"table": view.table.id, "seed": view.seat.seed, "stars": score.stars}
        played = [_fields(*deal) for deal in deals]
        return output.print_json(fields | {"mistakes": score.mistakes, "deals": played})
    print(f"{view.table.title}   {tour.stars(score.stars)}")
    output.print_wrapped(f"{tour.result(view)}\n")
    rows = [("", "rounds", "σ", "● mistakes", "a look gains")]
    for number, (deal, grading) in enumerate(deals, 1):
        terms = str(deal.settings.horizon), f"{deal.settings.sigma:g}"
        worth = both_ways(deal.view_after(0)).worth
        rows.append((f"Deal {number}", *terms, fixed(grading.you.mistakes), fixed(worth)))
    output.print_table(rows)
    output.print_wrapped(f"\n{view.table.idea}")
    return print(f"Same table: {scoresheet.same_table_command(view.seat)}")


def _print_grading(debrief: Debrief, grading: Grading) -> None:
    output.print_table(grades.split_table(grading, "You", debrief.settings.policy.TITLE))
    print(f"\nYour moves: {grades.tally(grading.you)}")
    for mistake in grading.you.worth_naming[:_MOVES_EXPLAINED]:
        output.print_wrapped(verdicts.explained(debrief, mistake))
    print()


def _fields(debrief: Debrief, grading: Grading | None) -> dict[str, object]:
    yours, its = (grading.you, grading.rival) if grading else (None, None)
    return {
        "horizon": debrief.settings.horizon,
        "sigma": debrief.settings.sigma,
        "means": debrief.means,
        "seed": debrief.seed,
        "practice": debrief.practice,
        **({"opening": opening_fields(debrief.deal.opening)} if debrief.deal.opening else {}),
        **({"par": grading.par} if grading else {}),
        "you": _side(debrief.you, yours),
        "rival": {"policy": debrief.settings.rival} | _side(debrief.rival, its),
    }


def opening_fields(opening: Opening) -> dict[str, object]:
    return {"arms": opening.arms, "rewards": opening.rewards}


def _side(side: Side, graded: Grades | None) -> dict[str, object]:
    fields: dict[str, object] = {
        "arms": side.arms,
        "rewards": side.rewards,
        "total_reward": side.total_reward,
        "average_regret": side.average_regret,
        "total_pseudo_regret": side.total_pseudo_regret,
    }
    if graded:
        fields |= {"losses": graded.losses, "mistakes": graded.mistakes, "luck": graded.luck}
    return fields
