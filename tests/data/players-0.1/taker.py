"""The policy whose parameter `taker.json` holds. `trained` makes its other decisions."""

from giramazzo.policy import Policy


def free_card(view):
    return view.card > view.parameters.least


taker = Policy(free_card=free_card, like="trained", parameters={"least": 1.5})
