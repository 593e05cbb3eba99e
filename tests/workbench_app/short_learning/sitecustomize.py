"""On a test server's path: its workers learn as briefly as the tests' own process does."""

import sys

if sys.orig_argv[-1].endswith(".worker"):
    from giramazzo.studies.train import settling

    settling.STAGES = settling.SCREENING = (1,)
    settling.CHECK_BATCHES = 1
