"""Let the judges practise the rulebook, and write the stages over those that the package ships.

python tools/practice.py

Run it after a change to the judges, the learner or the settings. It takes two minutes of one core.
"""

import os
import shutil
from unittest.mock import patch

from giramazzo import Rules
from giramazzo.policy.line_up import line_up
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.train import settling
from giramazzo.studies.train.judges import JUDGES, pupil_of


def main():
    shutil.rmtree(settling.SHIPPED, ignore_errors=True)
    os.environ["GIRAMAZZO_CACHE"] = str(settling.SHIPPED)
    tables = [Scenario(Rules(), line_up("trained", players)) for players in (2, 3, 4)]
    pupils = [pupil_of(judge, table) for table in tables for judge in JUDGES]
    with patch.object(settling, "_key", settling._lesson), Executor(os.cpu_count()) as executor:
        for each in settling.settle(executor, pupils, settling.STAGES):
            print(f"{each.policy.name}, {each.players} players: {each.games:,} games")


if __name__ == "__main__":
    main()
