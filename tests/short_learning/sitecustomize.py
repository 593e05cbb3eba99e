"""On the path of a server or a notebook that a test starts: it learns as briefly as the tests."""

import gc
import sys

if sys.orig_argv[-1].endswith(".worker") or {"workbench", "ipykernel_launcher"} & {*sys.orig_argv}:
    gc.set_threshold(100_000)
    from giramazzo.studies.train import settling

    settling.STAGES = settling.SCREENING = (1,)
    settling.CHECK_BATCHES = 1
