"""Check on an x86 Linux computer that ARM plays and trains to the same digits.

python tools/arm.py check FOLDER EMULATED_PYTHON...

The last words start an aarch64 Python under emulation: see kernel/machine/README.md. Compiling
there is too slow, so this Python compiles for aarch64 into a cache in FOLDER, and writes the
assembly beside it. Then both play the same seeded games. Emulation says nothing about speed.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import llvmlite.binding as llvm

TRIPLE = "aarch64-unknown-linux-gnu"
# What every 64-bit ARM processor has.
PROCESSOR = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "+neon"}
GAMES, TRAINING_GAMES = 2000, 3000
NEW_RULES = {
    "new_actions.swap": {"supply": "one", "takes": "two", "gold": -1},
    "new_events.leader_pays": {"cards": 3, "who": "most_points", "points": -2},
    "new_scoring.sets": {"counts": "sets", "at": [1], "points": [1], "pays": "each"},
}


def aim_at_arm():
    """Call it before numba is imported. Nothing that this process compiles afterwards can run."""
    os.environ.update(PROCESSOR)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    llvm.get_process_triple = lambda: TRIPLE
    llvm.Target.from_default_triple = lambda: llvm.Target.from_triple(TRIPLE)


def tables():
    from giramazzo.kernel.batch_runner import Muting
    from giramazzo.policy.line_up import line_up
    from giramazzo.policy.lookup import find_policy, widened
    from giramazzo.runner.scenario import Scenario
    from giramazzo.settings import Rules

    for name in ("random", "greedy", "trained"):
        for players, changes in ((2, {}), (4, {}), (4, NEW_RULES)):
            policy = widened(find_policy(name)[1]) if changes else name
            scenario = Scenario(Rules().replace(changes), line_up(policy, players, "all"), Muting())
            yield f"{name}, {players} players{', new rules' * bool(changes)}", scenario.table()


def cross_compile(folder):
    aim_at_arm()
    from giramazzo.kernel.entry import kernel
    from giramazzo.kernel.machine.disk_cache import DiskCache
    from giramazzo.studies.train import fit  # noqa: F401  (It names the learner's parts.)
    from giramazzo.studies.train.policy_gradient.compiling import compile_learner

    def save_with_assembly(cache, signature, result, save=DiskCache.save_overload):
        save(cache, signature, result)
        Path(folder, f"{result.fndesc.qualname}.s").write_text(result.library.get_asm_str())

    DiskCache.save_overload = save_with_assembly
    kernel()
    list(tables())
    compile_learner()


def digits():
    """A hash of everything that the games record, and of the trained player's file."""
    import giramazzo as gm
    from giramazzo.kernel.batch_runner import schedule_of
    from giramazzo.kernel.machine.layout import LANES
    from giramazzo.kernel.result_rows import ROW_COLUMNS

    for name, table in tables():
        schedule, found = schedule_of(0, GAMES, len(table.seatings), LANES), hashlib.sha256()
        for rows, (_, _, count, _) in zip(table.play(0, schedule), schedule, strict=True):
            found.update(rows[list(ROW_COLUMNS.values()), :count].tobytes())
        print(found.hexdigest()[:16], name, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "player.json")
        gm.train(players=2, against="trained", games=TRAINING_GAMES, threads=1, out=out)
        print(hashlib.sha256(out.read_bytes()).hexdigest()[:16], "training")


def check(folder, *emulated_python):
    def run(*words, **changes):
        options = {"env": os.environ | changes, "stdout": subprocess.PIPE, "text": True}
        return subprocess.run(words, check=True, **options).stdout

    Path(folder).mkdir(parents=True, exist_ok=True)
    for_arm = PROCESSOR | {"NUMBA_CACHE_DIR": str(Path(folder, "cache").resolve())}
    run(sys.executable, __file__, "cross_compile", folder, **for_arm)
    here = run(sys.executable, __file__, "digits")
    there = run(*emulated_python, __file__, "digits", **for_arm)
    print(f"x86:\n{here}\nARM:\n{there}")
    sys.exit(0 if here == there else "The digits differ.")


if __name__ == "__main__":
    {each.__name__: each for each in (check, cross_compile, digits)}[sys.argv[1]](*sys.argv[2:])
