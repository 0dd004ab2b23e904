"""The class's overview as JSON. It holds no name, no true mean and no answer."""

from dataclasses import asdict

from regretlab.classroom.overview import Count, DealOverview, Overview, Poll


def overview_fields(overview: Overview) -> dict[str, object]:
    return {
        "title": overview.title,
        "students": overview.students,
        "tasks": list(map(asdict, overview.tasks)),
        "deals": list(map(_deal, overview.deals)),
        "predictions": list(map(_poll, overview.polls)),
        "hardest": list(map(_count, overview.hardest)),
        "slips": [_count(slip) | {"slip": slip.name} for slip in overview.slips],
    }


def _deal(deal: DealOverview) -> dict[str, object]:
    return {
        "title": deal.task.title,
        "par": deal.etc.par,
        "regrets": sorted(deal.regrets.tolist()),  # in no student's order
        "mistakes": sorted(deal.mistakes.tolist()),
        "etc": {"regret": deal.etc.total_regret, "mistakes": deal.etc.mistakes},
    }


def _poll(poll: Poll) -> dict[str, object]:
    votes = [{"text": text, "votes": votes} for text, votes, _ in poll.options]
    return {"where": poll.place.where, "options": votes}


def _count(count: Count) -> dict[str, object]:
    return {"where": count.place.where, "students": count.students, "out_of": count.out_of}
