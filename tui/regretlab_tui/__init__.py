"""All of regretlab that faces a terminal or a disk. None of it is public Python API."""

import os

# Every matrix here is small. On those, BLAS threads only cost time and take the screen's core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
