"""Other luck than a study's own seed, for its later stages."""

from giramazzo.studies.common.plan import Plan


def fresh_seed(seed: int) -> int:
    """Other luck, for measuring again what was picked as the best of many. It may be printed."""
    return (seed + 1000) % 2**64


def seed_for(plan: Plan, stage: int) -> int:
    """Each stage of a search, and each check after it, has luck of its own."""
    return (plan.seed + 1_000_003 * (stage + 1)) % 2**64
