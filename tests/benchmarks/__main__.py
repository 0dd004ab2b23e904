"""`python -m tests.benchmarks [NAME…]` runs the named benchmarks, or all of them."""

import os
import subprocess
import sys
import tempfile

ALL = [
    "start",
    "play",
    "duel",
    "checker",
    "grading",
    "tour",
    "simulator",
    "release",
    "arena",
    "classroom",
    "kills",
]

# Each has a process of its own, because a child's peak memory starts at its parent's.
for name in sys.argv[1:] or ALL:
    with tempfile.TemporaryDirectory() as home:
        print(f"== {name}", flush=True)
        command = [sys.executable, "-uc", f"from tests.benchmarks.{name} import main; main()"]
        subprocess.run(command, env=os.environ | {"REGRETLAB_HOME": home}, check=True)
