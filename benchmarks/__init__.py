"""Run each as `python -m benchmarks.NAME`."""

import os

# As in the `foodsite` command. Idle threads would also count as CPU time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
