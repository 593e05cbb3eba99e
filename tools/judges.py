"""Train the four judges from nothing, and write them over the ones that the package ships.

python tools/judges.py

It takes an hour or two of one core, and uses up to twelve. Run `tools/practice.py` afterwards.
"""

from pathlib import Path

from giramazzo import Rules, __version__
from giramazzo.policy.trained_file import Fitted, write_fitted
from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.train.judges import JUDGES
from giramazzo.studies.train.opponents import OpponentPool
from giramazzo.studies.train.policy_gradient.courses import GAMES_A_STEP, from_nothing
from giramazzo.studies.train.policy_gradient.side_by_side import train_all
from giramazzo.studies.train.policy_gradient.trainee import Trainee
from giramazzo_policies.trained import untrained

SHIPPED = Path(__file__).resolve().parents[1] / "policies" / "giramazzo_policies" / "trained"
# By number of players.
GAMES = {2: 6_400_000, 3: 2_300_000, 4: 2_600_000}
VARIETY = 0.2


def trainee(seed, players):
    """As `train --policies giramazzo_policies.trained:untrained` makes it."""
    pool = OpponentPool(Rules(), players, variety=VARIETY)
    return Trainee(untrained, pool, from_nothing(round(GAMES[players] / GAMES_A_STEP)), seed)


def write(name, seed, policies):
    """`policies` has the trained one for each number of players."""
    weights = {n: policy._fitted[n] for n, policy in policies.items()}
    critics = {n: policy._critics[n] for n, policy in policies.items()}
    notes = {"command": "python tools/judges.py", "version": __version__}
    notes |= {"variety": VARIETY, "games": sum(GAMES.values()), "seed": seed}
    fitted = Fitted("giramazzo_policies.trained:untrained", weights, critics=critics)
    write_fitted(SHIPPED / f"{name}.json", fitted, notes)


def main():
    keys = [(seed, players) for seed in range(1, len(JUDGES) + 1) for players in GAMES]
    with Executor(games=len(JUDGES) * sum(GAMES.values())) as executor:
        results = train_all(executor, [trainee(*key) for key in keys])
        found = {keys[place]: policy for some in results for place, policy in some.items()}
    for seed, name in enumerate(JUDGES, start=1):
        write(name, seed, {players: found[seed, players] for players in GAMES})


if __name__ == "__main__":
    main()
