"""What the author of a policy imports. `docs/policies.md` is the guide."""

from giramazzo.policy.choosing import any_of, giving, highest, lowest, roll
from giramazzo.policy.definition import Bid, Policy
from giramazzo.policy.view import View

__all__ = ["Bid", "Policy", "View", "any_of", "giving", "highest", "lowest", "roll"]
