"""The time to check a line, true or off by a millionth, against reading it."""

import statistics
import time

from regretlab.checker.derivation import derive
from regretlab.checker.settings import SETTINGS
from regretlab.checker.statements import reading
from regretlab.proofs.files import bundled
from regretlab.proofs.stages.base import blank_derivation
from tests.derivations import TIGHT
from tests.engine.proofs.routes import EVERY_ROUTE


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return 1e3 * (time.perf_counter() - began)


def reason_times():
    """Of each line of the students' routes, once its verdict is known."""
    for (name, stage_id, *_), lines in EVERY_ROUTE:
        index = (proof := bundled(name)).index_of(stage_id)
        blank = blank_derivation(proof.stages[index], proof.settings[index])
        for count in range(1, len(lines) + 1):
            blank.add_all(lines[:count])
            yield timed(proof.standing, index, lines[:count])


def main():
    print(f"First line, with imports: {timed(derive, SETTINGS['any'], 'x < x + Phi(-x)'):.0f} ms")
    for kind, error in ("True", 0), ("Off by 1e-6", 1e-6):
        checks, reads = [], []
        for name, first, sign, second in TIGHT:
            line = f"{sign} {1 + error if '>' in sign else 1 - error}*({second})"
            checks.append(timed(derive, SETTINGS[name], f"{first}\n{line}"))
            reads.append(timed(reading, f"{line} + 0", SETTINGS[name]))
        check, read = statistics.median(checks), statistics.median(reads)
        print(
            f"{kind:12} median {check:.1f} ms (20 at most), longest {max(checks):.0f} ms; ", end=""
        )
        print(f"{check / read:.0f}× its echo ({read:.2f} ms)")
    reasons = list(reason_times())
    print(f"Reasons      median {statistics.median(reasons):.1f} ms, longest {max(reasons):.0f} ms")
