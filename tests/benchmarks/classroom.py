"""`class grade` on piles of complete hand-ins, each in a fresh process."""

import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from regretlab.classroom.assignment import example_text, open_assignment
from regretlab.classroom.hand_in import HAND_IN_FORMAT
from regretlab.labs.files import bundled_texts
from tests.classroom import hand_in

ID = "s{:07}"
SYLLABLES = "an", "bo", "chi", "de", "el", "fa", "gu", "hi", "ko", "lu", "ma", "ne", "ti"
TASK = '[[task]]\nkind = "lab"\nname = "{}"\npoints = 1\n'
WHOLE_COURSE = 'id = "all"\ntitle = "All"\n' + "".join(map(TASK.format, bundled_texts()))


def name(number):
    """Names share words, as a real class's do, and are all different."""
    first, second, third = (SYLLABLES[number // 13**power % 13] for power in range(3))
    return f"{first}{second}ra {third}{first}{second}son".title()


def roster_lacking_half(path, students):
    """It has as many again who handed in nothing, each of whom an unknown ID might be."""
    numbers = [*range(0, students, 2), *range(students + 1, 2 * students, 2)]
    rows = (
        f"{ID.format(number)},{name(number)}{'s' * (number > students)}\n" for number in numbers
    )
    (roster := path.with_name("roster.csv")).write_text("ID,Name\n" + "".join(rows), "utf-8")
    return roster


def seconds_to_grade(path, students, *flags):
    assignment, pile = open_assignment(path)[0], path.with_name(f"{students}.zip")
    with zipfile.ZipFile(pile, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            work = hand_in(assignment, ID.format(number), name(number))
            archive.writestr(f"{number}.json", HAND_IN_FORMAT.encode(work))
    command = ["class", "grade", path, pile, "--out", pile.with_suffix(".csv"), *flags]
    began = time.perf_counter()
    out = subprocess.check_output([sys.executable, "-m", "regretlab_tui", *command], text=True)
    assert out.count(f"{assignment.points:.2f}") == students
    return time.perf_counter() - began


def main():
    for title, text in ("The example", example_text("week")), ("All eleven labs", WHOLE_COURSE):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "week.toml").write_text(text, "utf-8")
            few, many = (seconds_to_grade(path, students) for students in (40, 400))
        print(f"{title}: 400 in {many:.1f} s (under 10) = {many / few:.1f}× 40 (at most 11)")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "week.toml").write_text(example_text("week"), "utf-8")
        few, many = (
            seconds_to_grade(path, students, "--roster", roster_lacking_half(path, students))
            for students in (200, 2000)
        )
    print(f"Half not on the roster: 2,000 in {many:.1f} s (under 15) = {many / few:.1f}× 200")
