"""A whole game, round by round, and its tallies."""

from dataclasses import dataclass

from twin.auction import hold_auction
from twin.events import offer_free_cards, open_next_round
from twin.scoring import GROUPS, ending, score, score_new_groups, winners
from twin.turn import ACTIONS, take_turn


@dataclass
class Result:
    rounds: int
    ending: str
    winners: tuple  # seats; none if the game is unfinished
    points: tuple
    gold: tuple
    actions: dict  # action -> times taken
    events: dict  # kind -> cards turned
    thresholds: dict  # group -> for each tier, the times that it was a player's highest
    points_by_round: list  # after each scoring


def play_laps(table):
    """Deal, and play the round's laps. Returns the actions taken."""
    for player in table.in_turn_order():
        table.draw_hand(player)
    table.note("deal")
    actions = []
    for lap in range(1, table.rules["play"]["laps"] + 1):
        table.lap = lap
        if lap > 1 and table.readings["free_card"] == "every_lap":
            offer_free_cards(table)
        if table.event == "auction" and (lap == 1 or table.readings["auctions"] == "every_lap"):
            hold_auction(table)
        for player in table.in_turn_order():
            actions.append(take_turn(table, player))
    return actions


def play_game(table):
    actions, events, points_by_round = [], [], []
    thresholds = {group: [0] * len(table.rules["scoring"][group]["at"]) for group in GROUPS}
    thresholds |= {name: [0] * len(group["at"]) for name, group in table.new_scoring.items()}
    table.note("set_up")
    while True:
        actions += play_laps(table)

        tiers = score(table)
        how = ending(table)
        if how and how != "unfinished":
            score_new_groups(table, "game_end", tiers)
        table.note("scoring", tiers=tiers)
        points_by_round.append(tuple(player.points for player in table.players))
        for highest in tiers:
            for group, tier in highest.items():
                if tier:
                    thresholds[group][tier - 1] += 1

        if how:
            break
        open_next_round(table)
        events.append(table.event)

    won = () if how == "unfinished" else winners(table)
    table.note("end", ending=how, winners=won)
    return Result(
        rounds=table.round,
        ending=how,
        winners=won,
        points=points_by_round[-1],
        gold=tuple(player.gold for player in table.players),
        actions={action: actions.count(action) for action in (*ACTIONS, *table.new_actions)},
        events={kind: events.count(kind) for kind in table.event_kinds},
        thresholds=thresholds,
        points_by_round=points_by_round,
    )
