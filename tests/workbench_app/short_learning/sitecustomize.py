"""On a test server's path: it and its workers learn as briefly as the tests themselves."""

import sys

if sys.orig_argv[-1].endswith(".worker") or "workbench" in sys.orig_argv:
    from giramazzo.studies.train import settling

    settling.STAGES = settling.SCREENING = (1,)
    settling.CHECK_BATCHES = 1
