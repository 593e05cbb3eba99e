"""For a process of giramazzo's own. A program that imports the library keeps its settings."""

import gc
import os


def speed_up_imports() -> None:
    """Call it before numpy is imported."""
    # Importing numba makes many objects and no garbage, so looking for it is time lost. With a
    # higher threshold, a report holds hundreds of megabytes of it.
    gc.set_threshold(10_000, 3, 3)
    # No command needs the threads of numpy's and scipy's libraries, which spin as they start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
