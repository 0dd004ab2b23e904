"""`python -m tests.benchmarks [NAME…]` runs the named benchmarks, or all of them."""

import importlib
import os
import sys
import tempfile

for name in sys.argv[1:] or [
    "start",
    "play",
    "duel",
    "grading",
    "ladder",
    "simulator",
    "classroom",
    "kills",
]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["REGRETLAB_HOME"] = home
        print(f"== {name}")
        importlib.import_module(f"tests.benchmarks.{name}").main()
