"""The order of play. All the games of a batch are at the same turn of the same round."""

from giramazzo.kernel.auction import (
    close_auctions,
    list_lots,
    offer_opening,
    offer_raise,
    take_opening,
    take_raise,
)
from giramazzo.kernel.ending import check_for_end, count_lead_changes
from giramazzo.kernel.events import (
    apply_event,
    offer_free_card,
    pass_decks,
    take_free_card,
    turn_event,
)
from giramazzo.kernel.hands import draw_hand
from giramazzo.kernel.machine.compiling import step
from giramazzo.kernel.new_scoring import score_new_groups
from giramazzo.kernel.policy_calls import ask
from giramazzo.kernel.scoring import score
from giramazzo.kernel.state import FREE_CARD, OPENING, RAISE_BY, TURN, Batch
from giramazzo.kernel.turn import answer_first_move, cap_gifts_remembered, make_move, offer_moves
from giramazzo.kernel.turn_order import everybody, seat_in_place
from giramazzo.kernel.watchers import (
    AFTER_DEAL,
    AFTER_EVENT,
    AFTER_FREE_CARD,
    AFTER_OPENING,
    AFTER_RAISE,
    AFTER_SALE,
    AFTER_SCORING,
    AFTER_TURN,
    show,
)


@step
def give_free_cards(batch: Batch) -> None:
    for place in range(batch.rules.players):
        batch.seat = seat_in_place(batch, place)
        offer_free_card(batch)
        ask(batch, FREE_CARD, 1 << batch.seat, batch.live)
        take_free_card(batch)
        show(batch, AFTER_FREE_CARD)


@step
def hold_auctions(batch: Batch) -> None:
    lots = list_lots(batch)
    if not lots:
        return
    batch.seat, batch.lots, question = 0, lots, batch.question
    while offer_opening(batch, lots):
        ask(batch, OPENING, everybody(batch.rules), lots)
        take_opening(batch, lots)
        show(batch, AFTER_OPENING)
        question.number += 1
    question.number = 0
    while offer_raise(batch, lots):
        ask(batch, RAISE_BY, everybody(batch.rules), lots)
        take_raise(batch, lots)
        show(batch, AFTER_RAISE)
        question.number += 1
    question.number = 0
    close_auctions(batch, lots)
    show(batch, AFTER_SALE)


@step
def begin_round(batch: Batch) -> None:
    """The event and the passing of the decks, but not in round 1. Then the deal."""
    rules = batch.rules
    batch.round, batch.lap, batch.place = batch.round + 1, 1, 0
    if batch.round > 1:
        if rules.readings.first_player_rotating:
            batch.first = seat_in_place(batch, 1)
        turn_event(batch)
        pass_decks(batch)
        apply_event(batch)
        show(batch, AFTER_EVENT)
        give_free_cards(batch)
    for seat in range(rules.players):
        draw_hand(batch, seat, 0)
    show(batch, AFTER_DEAL)
    hold_auctions(batch)


@step
def play_laps(batch: Batch, resumed: bool) -> None:
    """Play from the turn at `batch.lap` and `batch.place` to the round's last.

    If the games were `resumed`, that turn's move is already decided.
    """
    rules = batch.rules
    while True:
        batch.seat = seat_in_place(batch, batch.place)
        offer_moves(batch)
        if resumed:
            answer_first_move(batch)
        else:
            ask(batch, TURN, 1 << batch.seat, batch.live)
        resumed = False
        make_move(batch)
        cap_gifts_remembered(batch)
        last_lap = batch.lap == rules.play.laps
        # No decision sees the hand that follows a player's last turn, so only a watcher gets one.
        if not last_lap or (batch.watched >> AFTER_TURN) & 1:
            draw_hand(batch, batch.seat, batch.lap)
        show(batch, AFTER_TURN)
        batch.place += 1
        if batch.place == rules.players:
            if last_lap:
                return
            batch.lap, batch.place = batch.lap + 1, 0
            if rules.readings.free_card_every_lap:
                give_free_cards(batch)
            if not rules.readings.auctions_once:
                hold_auctions(batch)


@step
def end_round(batch: Batch) -> None:
    """Everybody scores in turn order, and only then can the game end."""
    for place in range(batch.rules.players):
        score(batch, seat_in_place(batch, place))
    score_new_groups(batch, False)
    check_for_end(batch)
    score_new_groups(batch, True)
    count_lead_changes(batch)
    show(batch, AFTER_SCORING)
