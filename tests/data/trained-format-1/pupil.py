"""The policy whose network `pupil.json` holds."""

from giramazzo.policy import Network, Policy, branch_free, choose


@branch_free
def turn(view):
    deck = view.deck
    features = deck.twos * 0.2, deck.threes * 0.2, deck.size * 0.1, view.gold * 0.2, view.lap * 0.5
    return choose(view, view.parameters.moves, features, view.legal.all)


pupil = Policy(turn=turn, parameters={"moves": Network(5, hidden=(12,))})
