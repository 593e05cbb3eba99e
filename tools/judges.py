"""Train the four judges from nothing, and write them over the ones that the package ships.

python tools/judges.py

It takes about 70 minutes of one core.
"""

import tempfile
from contextlib import chdir
from pathlib import Path

import giramazzo as gm
from giramazzo.studies.train.judges import JUDGES

SHIPPED = Path(__file__).resolve().parents[1] / "policies" / "giramazzo_policies" / "trained"
UNTRAINED = "giramazzo_policies.trained:untrained"


def main():
    for seed, name in enumerate(JUDGES, start=1):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            first, second = Path("varied.json"), Path("rulebook.json")
            gm.train(policies=UNTRAINED, variety=0.2, games=2_500_000, seed=seed, out=first)
            print(gm.train(policies=str(first), games=400_000, seed=10 + seed, out=second))
            (SHIPPED / f"{name}.json").write_bytes(second.read_bytes())


if __name__ == "__main__":
    main()
