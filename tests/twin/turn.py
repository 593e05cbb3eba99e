"""A turn. A move is (action, card to the right, card to the left, card to the supply)."""

from itertools import permutations

from twin.new_rules import CARD_NAMED, PLACES_TO_GIVE

ACTIONS = ("pass", "take_one", "take_two", "take_three", "sell_pair", "sell_hand")


def legal_moves(table, player):
    moves = rulebook_moves(table, player)
    for name in table.new_actions:
        moves |= new_moves(table, player, name)
    return moves or {("pass", 0, 0, 0)}


def rulebook_moves(table, player):
    play, actions = table.rules["play"], table.rules["actions"]
    cards_to_spare = len(player.deck) - play["min_deck"]
    pairs = set(permutations(player.hand, 2))
    moves = set()
    if 1 in table.supply and player.gold >= actions["one_cost"]:
        moves.add(("take_one", 0, 0, 0))
    if 2 in table.supply and player.gold >= actions["two_cost"]:
        moves |= {("take_two", right, 0, 0) for right in player.hand}
    if 3 in table.supply and player.gold >= actions["three_cost"] and cards_to_spare >= 1:
        moves |= {("take_three", right, left, 0) for right, left in pairs}
    if cards_to_spare >= 2:
        moves |= {("sell_pair", 0, left, supply) for left, supply in pairs}
    if cards_to_spare >= play["hand_size"]:
        moves.add(("sell_hand", 0, 0, 0))
    return {move for move in moves if actions[move[0]] == "on"}


def new_moves(table, player, name):
    action = table.new_actions[name]
    places = [place for place in PLACES_TO_GIVE if action[place] != "none"]
    taken = CARD_NAMED.get(action["takes"])
    if taken and taken not in table.supply:
        return set()
    if player.gold + action["gold"] < 0 or player.points + action["points"] < 0:
        return set()
    if len(player.deck) - len(places) + (1 if taken else 0) < table.rules["play"]["min_deck"]:
        return set()
    moves = set()
    for cards in permutations(player.hand, len(places)):
        given = dict(zip(places, cards, strict=True))
        if all(fits(card, action[place]) for place, card in given.items()):
            moves.add((name, *(given.get(place, 0) for place in PLACES_TO_GIVE)))
    return moves


def fits(card, wanted):
    return wanted == "any" or card == CARD_NAMED[wanted]


def make_move(table, player, move):
    action, right, left, supply = move
    amounts = table.rules["actions"]
    if right:
        player.hand.remove(right)
        player.given_right.append(right)
        table.receive(table.right_of(player), right)
    if left:
        player.hand.remove(left)
        player.given_left.append(left)
        table.receive(table.left_of(player), left)
    if supply:
        player.hand.remove(supply)
        table.supply.append(supply)

    if action == "take_one":
        table.pay_gold(player, amounts["one_cost"])
        table.take(player, 1, onto=player.discards)
    elif action == "take_two":
        table.pay_gold(player, amounts["two_cost"])
        table.take(player, 2, onto=player.discards)
    elif action == "take_three":
        table.pay_gold(player, amounts["three_cost"])
        table.take(player, 3, onto=player.discards)
    elif action == "sell_pair":
        table.earn_gold(player, amounts["sell_pair_gold"])
    elif action == "sell_hand":
        table.supply += player.hand
        player.hand = []
        table.earn_gold(player, amounts["sell_hand_gold"])
    elif action in table.new_actions:
        rule = table.new_actions[action]
        if rule["takes"] != "none":
            table.take(player, CARD_NAMED[rule["takes"]], onto=player.discards)
        table.settle(player, rule["gold"], rule["points"])

    player.discards += player.hand
    player.hand = []
    table.draw_hand(player)


def take_turn(table, player):
    """Returns the action taken."""
    legal = legal_moves(table, player)
    move = table.driver.move(player, legal)
    make_move(table, player, move)
    table.note("turn", seat=player.seat, legal=legal, move=move)
    return move[0]
