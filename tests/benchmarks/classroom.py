"""`class grade` on 40 and on 400 complete hand-ins, each in a fresh process."""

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

TASK = '[[task]]\nkind = "lab"\nname = "{}"\npoints = 1\n'
WHOLE_COURSE = 'id = "all"\ntitle = "All"\n' + "".join(map(TASK.format, bundled_texts()))


def seconds_to_grade(path, students):
    assignment, pile = open_assignment(path)[0], path.with_name(f"{students}.zip")
    with zipfile.ZipFile(pile, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            archive.writestr(
                f"{number}.json", HAND_IN_FORMAT.encode(hand_in(assignment, f"s{number}"))
            )
    command = ["class", "grade", path, pile, "--out", pile.with_suffix(".csv")]
    began = time.perf_counter()
    out = subprocess.check_output([sys.executable, "-m", "regretlab_tui", *command], text=True)
    assert out.count(f"{assignment.points:.2f}") == students
    return time.perf_counter() - began


def main():
    for name, text in ("The example", example_text("week")), ("All eleven labs", WHOLE_COURSE):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "week.toml").write_text(text, "utf-8")
            few, many = (seconds_to_grade(path, students) for students in (40, 400))
        print(f"{name}: 400 in {many:.1f} s (under 10) = {many / few:.1f}× 40 (at most 11)")
