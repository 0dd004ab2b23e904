import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regretlab import InputError
from regretlab.bandit import Game
from tests.support import edited, played


@pytest.mark.parametrize("stop", [0, 3, 4, 7])
def test_a_resumed_game_ends_as_an_unbroken_one(stop):
    moves = "121122122"
    terms = {"horizon": 9, "rival": "etc:2", "seed": 11}
    resumed = Game.from_json(played(moves[:stop], **terms).to_json())
    for move in moves[stop:]:
        resumed.pull(int(move))
    assert resumed.debrief() == played(moves, **terms).debrief()


def test_a_record_replays_from_its_tape_and_not_its_seed():
    game = played("121")
    reseeded = Game.from_json(edited(game, lambda stored: stored["deal"].update(seed=1)))
    assert reseeded.debrief().you == game.debrief().you


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_opens(encoding):
    game = played("121")
    data = game.to_json().replace("\n", "\r\n").encode(encoding)
    assert Game.from_json(data).debrief() == game.debrief()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda s: s.update(version=3), "newer regretlab .format version 3"),
        (lambda s: s.update(version="1"), "no valid format version"),
        (lambda s: s.update(format="other"), "not a regretlab game"),
        (lambda s: s.pop("deal"), "damaged.*deal"),
        (lambda s: s["settings"].pop("sigma"), "damaged.*sigma"),
        (lambda s: s["settings"].update(sigma=0), "damaged.*0.05 to 10"),
        (lambda s: s["settings"].update(horizon=4), "damaged.*4 rounds"),
        (lambda s: s["settings"].update(means=[0, 1]), "damaged.*disagree"),
        (lambda s: s["deal"].update(opening=[[3, 0.5]]), "damaged.*opening"),
        (lambda s: s["deal"].update(opening=[[1, 0.5]] * 61), "damaged.*opening"),
        (lambda s: s["your_arms"].pop(), "damaged.*moves"),
        (lambda s: s.update(your_arms=[1, 2, 3]), "damaged.*your_arms"),
        (lambda s: s.update(started="0001-01-01T00:00:00Z"), "damaged.*year 1"),
        (lambda s: s["deal"].update(means=[0.5, float("nan")]), "damaged.*0 to 1"),
        (lambda s: s["deal"].update(tape=[[float("nan")] * 3] * 2), "damaged.*tape"),
        (lambda s: s["deal"].update(tape=[[1e308] * 3] * 2), "damaged.*tape"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(change, message):
    with pytest.raises(InputError, match=message):
        Game.from_json(edited(played("121"), change))


@pytest.mark.parametrize("data", [b"", b"\xff\xfe\x00", b"[]", b"{", b"[" * 100_000], ids=len)
def test_other_files_are_refused(data):
    with pytest.raises(InputError):
        Game.from_json(data)


@given(st.integers(0, 10**6), st.binary(max_size=2) | st.sampled_from([b"-", b"9e9", b"0", b"2"]))
def test_a_corrupted_record_is_refused_or_still_plays(position, junk):
    data = played("12", horizon=4, seed=1).to_json().encode()
    position %= len(data)
    game = None
    with contextlib.suppress(InputError):
        game = Game.from_json(data[:position] + junk + data[position + 1 :])
    if game:
        game.commit(1)
        assert game.debrief().you.total_pseudo_regret >= 0
