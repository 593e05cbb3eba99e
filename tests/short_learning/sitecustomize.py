"""A server, its workers or a notebook start with this, and learn as briefly as the tests do."""

import gc
import math
import os
import sys

if sys.orig_argv[-1].endswith(".worker") or {"workbench", "ipykernel_launcher"} & {*sys.orig_argv}:
    gc.set_threshold(100_000)
    from giramazzo.studies.train import settling

    settling.STAGES = settling.SCREENING = (1,)
    settling.CHECK_BATCHES = 1

if "workbench" in sys.orig_argv and os.environ.get("FIRST_ESTIMATES_ONLY"):
    from giramazzo.workbench_app.work import figures

    figures._QUIET += math.inf
