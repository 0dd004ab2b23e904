"""A room's codes and folders, its hand-ins, and the overview that follows them."""

import numpy as np
import pytest

from regretlab import InputError
from regretlab.bandit import Game, Settings
from regretlab.classroom import room as rooms
from regretlab.classroom.assignment import open_assignment, pack
from regretlab.classroom.courier import Courier
from regretlab.classroom.room import Room
from regretlab.classroom.session import AssignmentSession
from regretlab.classroom.student import Student
from regretlab.classroom.submissions import Submissions
from regretlab.classroom.telling_deal import telling_seed
from regretlab.classroom.watch import Watch
from tests.classroom import example_week, hand_in, write
from tests.support import pull
from tests.tour import higher_about, play_deal

STUDENT = Student("007", "A Student")


@pytest.fixture(scope="module")
def week():
    return example_week()


@pytest.fixture
def room(tmp_path, week):
    return Room.open(tmp_path / "room", week.id, pack(week))


def test_a_room_reopens_with_its_codes(room, week):
    player = room.admit(STUDENT)
    again = Room.open(room.folder, week.id, pack(week))
    assert again.code == room.code
    assert again.player_with_ticket(player.ticket) == again.player_with_code(player.code) == player


@pytest.mark.parametrize("dash", ["", " ", "–", " - "])
def test_a_code_is_right_however_it_is_typed(room, dash):
    assert room.is_join_code(f" {room.code.lower().replace('-', dash)}\n")


@pytest.mark.parametrize("typed", ["", "-", "AAAA-AAAA", "é" * 8])
def test_any_other_code_is_wrong(room, typed):
    room.admit(STUDENT)
    assert not room.is_join_code(typed)
    assert room.player_with_code(typed) is None


@pytest.mark.parametrize("ticket", ["", "id-007", "id-007.", "id-007.wrong", "../id-007.{token}"])
def test_only_a_whole_ticket_opens_a_folder(room, ticket):
    assert room.player_with_ticket(ticket.format(token=room.admit(STUDENT).token)) is None


def test_a_classmates_id_opens_nothing(room):
    room.admit(Student("ab1", "One"))
    with pytest.raises(InputError, match="has joined already"):
        room.admit(Student(" AB1", "Two"))


def test_an_id_whose_hand_in_is_there_is_taken_too(room, week):
    write(room.hand_in_of(STUDENT), hand_in(week, STUDENT.id))
    with pytest.raises(InputError, match="has joined already"):
        room.admit(STUDENT)


@pytest.mark.parametrize("student_id", ["../../x", "/etc/x", "CON", "a\\b", "学生"])
def test_no_id_names_a_path(room, student_id):
    assert room.admit(Student(student_id, "A")).folder.parent == room.folder / "players"


def test_a_room_takes_a_limited_number_of_players(room, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_STUDENTS", 1)
    room.admit(STUDENT)
    with pytest.raises(InputError, match="limit of 1 players"):
        room.admit(Student("8", "B"))


def test_a_folder_of_another_assignment_is_refused(room):
    with pytest.raises(InputError, match="is the room for the assignment"):
        Room.open(room.folder, "another", "{}")


def test_a_folder_with_other_files_is_refused(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(InputError, match="has other files"):
        Room.open(tmp_path)


def test_a_rooms_own_folder_is_graded_as_its_hand_ins(room, week):
    room.admit(STUDENT)
    write(room.hand_in_of(STUDENT), hand_in(week, STUDENT.id))
    (room.hand_ins / ".regretlab-00.tmp").write_text("{")
    assert [name for name, _ in Submissions(room.folder)] == ["id-007.json"]


def moves_handed_in(room):
    return [*open_assignment(room.hand_in_of(STUDENT))[1].deals.values()]


def test_the_courier_writes_only_when_the_work_has_changed(room, week):
    session, path = AssignmentSession(week, STUDENT, room.pack), room.hand_in_of(STUDENT)
    (courier := Courier(session, path)).deliver()
    first = path.read_bytes()
    courier.deliver()
    assert path.read_bytes() == first
    pull(session.open(0), "121")
    courier.deliver()
    assert moves_handed_in(room) == ["121"]


def test_a_hand_in_outlives_the_loss_of_its_players_data(room, week):
    earlier = hand_in(week, STUDENT.id, tasks=1)
    path = write(room.hand_in_of(STUDENT), earlier)
    Courier(AssignmentSession(week, STUDENT, room.pack), path).deliver()
    assert moves_handed_in(room) == [*earlier.deals.values()]


def test_the_overview_follows_the_hand_ins(room, week):
    watch = Watch(week, room.folder, [])
    assert watch.awaits_work
    assert watch.refresh() is watch.refresh()
    for student_id, tasks in (("a", 0), ("b", 1), ("a", 2)):
        write(room.hand_ins / f"{student_id}.json", hand_in(week, student_id, tasks=tasks))
        watch.refresh()
    assert watch.overview.students == 2
    assert [task.finished for task in watch.overview.tasks[:3]] == [2, 1, 0]


def test_a_deal_half_played_is_under_way(room, week):
    work = hand_in(week, "a", tasks=0)
    work.deals[week.tasks[0].key] = "12"
    write(room.hand_ins / "a.json", work)
    assert [task.under_way for task in Watch(week, room.folder, []).overview.tasks[:2]] == [1, 0]


def test_without_its_answers_an_overview_tells_no_truth(room, week):
    for student_id in "abcd":
        write(room.hand_ins / f"{student_id}.json", hand_in(week, student_id, tasks=2))
    whole = Watch(week, room.folder, []).overview

    def truths(overview):
        return [
            overview.deals[0].means,
            overview.slips,
            any(count.place.answer for count in overview.hardest),
            any(happens for poll in overview.polls for *_, happens in poll.options),
        ]

    assert all(truths(whole))
    assert not any(truths(whole.without_answers()))


def test_on_a_new_assignments_deal_the_first_cards_mislead_whoever_trusts_them():
    margins = []
    for start in range(0, 10_000, 1000):
        game = Game(Settings(seed=telling_seed(Settings(), start)))
        first_cards = game.pull(1), game.pull(2)
        debrief = play_deal(game, higher_about).debrief()
        assert np.argmax(first_cards) + 1 != debrief.better_arm
        margins.append(debrief.margin)
    assert np.median(margins) < 0
