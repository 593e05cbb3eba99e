"""A turn. A move is (action, card to the right, card to the left, card to the supply)."""

from itertools import permutations

ACTIONS = ("pass", "take_one", "take_two", "take_three", "sell_pair", "sell_hand")


def legal_moves(table, player):
    play = table.rules["play"]
    cards_to_spare = len(player.deck) - play["min_deck"]
    can_pay = player.gold >= table.rules["actions"]["three_cost"]
    pairs = set(permutations(player.hand, 2))
    moves = set()
    if 1 in table.supply:
        moves.add(("take_one", 0, 0, 0))
    if 2 in table.supply:
        moves |= {("take_two", right, 0, 0) for right in player.hand}
    if 3 in table.supply and can_pay and cards_to_spare >= 1:
        moves |= {("take_three", right, left, 0) for right, left in pairs}
    if cards_to_spare >= 2:
        moves |= {("sell_pair", 0, left, supply) for left, supply in pairs}
    if cards_to_spare >= play["hand_size"]:
        moves.add(("sell_hand", 0, 0, 0))
    return moves or {("pass", 0, 0, 0)}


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
        table.take(player, 1, onto=player.discards)
    elif action == "take_two":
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
