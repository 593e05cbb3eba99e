"""The critic: a network that sees every deck, and tells each seat's expected reward.

It is the table's watcher, and looks after the event, the deal and every turn. So the luck between
two looks is one turn's, and a move is judged by far fewer games than the winner alone would need.
It only teaches: no player sees what it sees (asymmetric actor-critic, Pinto and others, 2017).
"""

from collections import namedtuple
from typing import Any

from giramazzo.kernel.hands import deck_of
from giramazzo.kernel.machine.calls import LOOP, Callback, address_of
from giramazzo.kernel.machine.compiling import JIT_OFF, inline
from giramazzo.kernel.machine.cursors import LayoutArgument, blocks, laid_over, one
from giramazzo.kernel.machine.lanes import Lanes, least, most, when, where
from giramazzo.kernel.machine.layout import Layout, new_memory
from giramazzo.kernel.machine.network_codegen import appraise
from giramazzo.kernel.machine.networks import network_layout
from giramazzo.kernel.measures import held_by, measure_of, seats_meant
from giramazzo.kernel.new_scoring import due_from
from giramazzo.kernel.piles import count, size
from giramazzo.kernel.policy_calls import number_block
from giramazzo.kernel.rulebook import (
    AUCTION,
    FREE_ONE,
    FREE_THREE,
    FREE_TWO,
    MOST_PLAYERS,
    Ladder,
    Rulebook,
)
from giramazzo.kernel.state import BATCH, Batch
from giramazzo.kernel.turn_order import left_of, place_of
from giramazzo.kernel.watchers import AFTER_DEAL, AFTER_EVENT, AFTER_SET_UP, AFTER_TURN
from giramazzo.policy.network import Network
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.studies.train.policy_gradient.compiling import part

# The inputs, in order: the table's, then each seat's, leftwards from the round's first player.
# Points and leads are those after the coming scoring. Trained files hold weights for them.
TableFeatures = namedtuple(
    "TableFeatures",
    "to_target near_target ends supply_twos supply_threes few_twos few_threes few_of_both "
    "few_ones auctions_left free_one free_two free_three deck_stays turns_left scoring_next "
    "twos_worth three_cost hand_price game_length turns_to_the_right rotating",
)
SeatFeatures = namedtuple(
    "SeatFeatures",
    "points lead final_lead_sign near_final_lead gold gold_after_tax twos threes spare twos_reward "
    "threes_reward deck_tax twos_gain_by_1 threes_gain_by_1 turns_left scripted",
)
_OF_TABLE, _OF_SEAT = len(TableFeatures._fields), len(SeatFeatures._fields)
_HIDDEN = (64, 32)
_WATCHED = sum(1 << moment for moment in (AFTER_SET_UP, AFTER_EVENT, AFTER_DEAL, AFTER_TURN))


def critic_network(players: int) -> Network:
    """It has a sum for each seat, which `advantages.py` turns into a value."""
    return Network(_OF_TABLE + players * _OF_SEAT, _HIDDEN, options=MOST_PLAYERS)


def looks_a_round(rules: Rulebook) -> int:
    return 2 + rules.play.laps * rules.players


class Critic(Layout):
    """The network, and the units that features are measured in under the rules in force."""

    network: network_layout(critic_network(MOST_PLAYERS)._sizes)  # type: ignore[valid-type]
    scripted: int  # the seats, as bits, of a player without a network
    swing: int  # half the points that the best deck earns
    purse: int  # a lot of gold
    per_swing: float
    per_target: float
    per_coin: float
    per_two: float
    per_three: float
    per_card: float
    per_boxed_two: float
    per_boxed_three: float
    per_lap: float
    twos_worth: float
    three_cost: float
    hand_price: float
    game_length: float


_CRITIC = LayoutArgument(Critic)


@inline
def _due(ladder: Ladder, amounts: Any, held: Lanes, cumulative: int) -> Lanes:
    due, worth = held - held, 0
    for tier in range(ladder.tiers):
        worth = amounts[tier] + worth * cumulative
        due = where(held >= ladder.at[tier], worth, due)
    return due


@inline
def _reward(rules: Rulebook, ladder: Ladder, held: Lanes) -> Lanes:
    return _due(ladder, ladder.points, held, rules.readings.reward_tiers_cumulative)


@inline
def _within(value: Lanes, limit: int) -> Lanes:
    return least(most(value, 0 - limit), limit)


@inline
def _from_new_groups(games: Batch, number: int) -> tuple[Lanes, Lanes, Lanes]:
    """The points and gold that they would pay a seat now, and the points of the game's end."""
    points = gold = at_the_end = games.supply & 0
    for index in range(games.rules.new_group_count):
        group = games.rules.new_groups[index]
        meant = (seats_meant(games, group.who) & (1 << number)) != 0
        due = due_from(group, held_by(games.seats[number], group.counts))
        if group.at_game_end:
            at_the_end += when(meant, due[1])
        else:
            gold, points = gold + when(meant, due[0]), points + when(meant, due[1])
    return points, gold, at_the_end


@inline
def _scored(games: Batch, number: int) -> tuple[Lanes, ...]:
    """A seat's points and gold if it scored now, its two rewards, the tax on its deck, and its
    points if the game then ended. Last come the points of new groups."""
    rules, seat = games.rules, games.seats[number]
    of, adding, deck = rules.scoring, rules.readings.penalty_tiers_cumulative, deck_of(seat)
    points = most(seat.points - _due(of.gold, of.gold.pay_points, seat.gold, adding), 0)
    gold = seat.gold - _due(of.points, of.points.pay_gold, points, adding)
    gold -= _due(of.deck, of.deck.pay_gold, size(deck), adding)
    tax = _due(of.deck, of.deck.pay_points, size(deck), adding)
    twos, threes = (
        _reward(rules, of.twos, count(deck, 2)),
        _reward(rules, of.threes, count(deck, 3)),
    )
    more, more_gold, at_the_end = _from_new_groups(games, number)
    points = most(most(points - tax, 0) + twos + threes + more, 0)
    return points, most(gold + more_gold, 0), twos, threes, tax, most(points + at_the_end, 0), more


@inline
def _seat_features(
    games: Batch, c: Critic, number: int, scored: Any, rival: Lanes, to_go: Lanes, played: int
) -> Any:
    rules, seat = games.rules, games.seats[number]
    points, gold, twos, threes, tax, final, more = scored
    deck, lead, of = deck_of(seat), final - rival, rules.scoring
    taken = (played + rules.players - 1 - place_of(games, number)) // rules.players
    return SeatFeatures(
        points=points * c.per_target - 1.0,
        lead=_within(lead, 2 * c.swing) * c.per_swing,
        final_lead_sign=when(to_go <= 0, _within(lead, 1)),
        near_final_lead=when(to_go <= c.swing, _within(lead, c.swing >> 1)) * (2 * c.per_swing),
        gold=least(seat.gold, c.purse) * c.per_coin,
        gold_after_tax=least(gold, c.purse >> 1) * c.per_coin,
        twos=count(deck, 2) * c.per_two,
        threes=count(deck, 3) * c.per_three,
        spare=(size(deck) - rules.play.min_deck) * c.per_card,
        twos_reward=twos * (2 * c.per_swing),
        threes_reward=(threes + more) * (2 * c.per_swing),
        deck_tax=tax * (3 * c.per_swing),
        twos_gain_by_1=(_reward(rules, of.twos, count(deck, 2) + 1) - twos) * (3 * c.per_swing),
        threes_gain_by_1=(_reward(rules, of.threes, count(deck, 3) + 1) - threes)
        * (3 * c.per_swing),
        turns_left=(rules.play.laps - taken) * c.per_lap,
        scripted=(c.scripted >> number) & 1,
    )[:]


@inline
def _table_features(games: Batch, c: Critic, to_go: Lanes, played: int, moment: int) -> Any:
    rules, event = games.rules, games.event
    twos, threes = count(games.supply, 2), count(games.supply, 3)
    left, every = rules.play.laps * rules.players - played, rules.play.pass_every
    offered = when(moment == AFTER_EVENT, 1)
    return TableFeatures(
        to_target=least(most(to_go, 0 - c.swing), 4 * c.swing) * c.per_swing,
        near_target=_within(to_go, c.swing >> 1) * (2 * c.per_swing),
        ends=to_go <= 0,
        supply_twos=twos * c.per_boxed_two,
        supply_threes=threes * c.per_boxed_three,
        few_twos=least(twos, 4) * 0.5,
        few_threes=least(threes, 4) * 0.5,
        few_of_both=least(twos + threes, 2) * 0.5,
        few_ones=least(count(games.supply, 1), 2) * 0.5,
        auctions_left=when(event == AUCTION, left // rules.players) * c.per_lap,
        free_one=when(event == FREE_ONE, offered),
        free_two=when(event == FREE_TWO, offered),
        free_three=when(event == FREE_THREE, offered),
        deck_stays=(every == 0) | (most(games.round, 1) % most(every, 1) != 0),
        turns_left=left * c.per_lap / rules.players,
        scoring_next=left == 0,
        twos_worth=c.twos_worth,
        three_cost=c.three_cost,
        hand_price=c.hand_price,
        game_length=c.game_length,
        turns_to_the_right=rules.readings.turn_direction_right,
        rotating=rules.readings.first_player_rotating,
    )[:]


@inline
def _look(games: Batch, c: Critic, moment: int) -> None:
    """With fewer players the last seats are the first ones again, and their weights are 0."""
    rules, a = games.rules, games.first
    b = left_of(rules, a)
    d = left_of(rules, b)
    e = left_of(rules, d)
    first, second, third = _scored(games, a), _scored(games, b), _scored(games, d)
    fourth = _scored(games, e)
    to_go = rules.target - most(most(first[0], second[0]), most(third[0], fourth[0]))
    if rules.play.last_round:
        to_go = least(to_go, (rules.play.last_round - games.round) * c.swing)
    p, q = first[5], second[5]
    r, s = when(rules.players > 2, third[5]), when(rules.players > 3, fourth[5])
    played = when(moment == AFTER_TURN, (games.lap - 1) * rules.players + games.place + 1)
    features = (
        _table_features(games, c, to_go, played, moment)
        + _seat_features(games, c, a, first, most(q, most(r, s)), to_go, played)
        + _seat_features(games, c, b, second, most(p, most(r, s)), to_go, played)
        + _seat_features(games, c, d, third, most(s, most(p, q)), to_go, played)
        + _seat_features(games, c, e, fourth, most(r, most(p, q)), to_go, played)
    )
    who = where(games.playing != 0, games.slot * MOST_PLAYERS + a, -1)
    appraise(c.network, features, who, games.shown, games.question.block)


def watch(memory: Any, critic: Any, _: Any, moment: int) -> None:
    batch: Batch = laid_over(BATCH, memory)
    for games in blocks(batch, batch.live):
        number_block(games)
        _look(games, laid_over(_CRITIC, critic), moment)


_watcher = part(watch, LOOP)


def _many(ladder: Ladder, in_the_box: int) -> int:
    return max(2, min(ladder.at[ladder.tiers - 1] if ladder.tiers else in_the_box, in_the_box))


def _for_rules(rules: Rulebook) -> Critic:
    c, of, actions = Critic(new_memory(Critic._size)), rules.scoring, rules.actions
    twos, threes = _many(of.twos, rules.cards.twos), _many(of.threes, rules.cards.threes)
    by_twos = _reward(rules, of.twos, twos)
    best = max(by_twos + _reward(rules, of.threes, threes), 2)
    good_deck = rules.play.min_deck, twos // 2, threes // 2, rules.setup.gold, rules.target // 2
    for group in list(rules.new_groups)[: rules.new_group_count]:
        due = due_from(group, measure_of(group.counts, *good_deck))[1]
        best += 0 if group.at_game_end else min(max(due, 0), rules.target)
    coin = max(actions.three_cost + actions.sell_pair_gold, 2) / 5
    c.swing, c.purse = best // 2, round(14 * coin)
    c.per_swing, c.per_target, c.per_coin = 2 / best, 2 / max(rules.target, 1), 0.25 / coin
    c.per_two, c.per_three, c.per_card = 3 / twos, 3 / threes, 1 / max(rules.play.min_deck, 6)
    c.per_boxed_two, c.per_boxed_three = (
        2 / max(n, 1) for n in (rules.cards.twos, rules.cards.threes)
    )
    c.per_lap, c.twos_worth = 1.5 / rules.play.laps, 4 * by_twos / best - 2
    c.three_cost = actions.three_cost / coin - 2
    c.hand_price = min(actions.sell_hand_gold / coin / 5, 3) - 1
    c.game_length = min(rules.target / best, 6) - 3
    return c


def watching(table: SeatedTable) -> Critic:
    """A critic with no weights yet, which looks at this table's games. Keep it while they last."""
    batch, critic = table.batch, _for_rules(table.batch.rules)
    if JIT_OFF:

        def look(moment: int) -> None:
            for lane in range(batch.live):
                _look(one(batch, lane), critic, moment)

        table._watcher = Callback(look)
    batch.watcher = table._watcher.address if table._watcher else address_of(_watcher())
    batch.watcher_memory, batch.watched = critic._memory.ctypes.data, _WATCHED
    return critic
