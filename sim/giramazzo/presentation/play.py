"""What a player is shown at a decision. It is made from their view, so it holds no hidden card."""

from collections.abc import Iterable, Iterator, Sequence

from giramazzo.kernel.trace import Moment
from giramazzo.policy.view import Cards
from giramazzo.presentation.narration import news, words
from giramazzo.presentation.narration.scene import Scene
from giramazzo.presentation.text.blocks import Block, Line, TextTable
from giramazzo.presentation.text.names import (
    extreme_name,
    listed,
    measure_name,
    player_name,
    tier_name,
    title_of,
)
from giramazzo.runner.interactive.decisions import Answer, Decision, new_action_of
from giramazzo.runner.interactive.stepped_game import SteppedGame
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot
from giramazzo.settings import Settings
from giramazzo.settings.catalogue import Action, Catalogue, catalogue_of
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.translation import _, number


def story(game: SteppedGame, names: Sequence[str], listener: int | None, told: int) -> list[Line]:
    """What has happened since the first `told` moments, as far as the listener may know it."""
    coming: Moment | None = None
    if game.decision:
        seen = game.seen_by(game.decision.seat)
        coming = {"kind": game.decision.kind, "round": seen.round, "lap": seen.lap}
    return list(news(Scene(game.scenario.settings, names, game.moments(), told, listener), coming))


def heading(seen: ViewSnapshot, settings: Settings) -> str:
    title = _("Round {round}, lap {lap} of {laps}: the target is {target}")
    if settings.play.last_round:
        title = _("Round {round} of {rounds}, lap {lap} of {laps}: the target is {target}")
    return title.format(
        round=seen.round,
        rounds=settings.play.last_round,
        lap=seen.lap,
        laps=settings.play.laps,
        target=words.points(getattr(settings.target, PLAYER_TABLES[len(seen.players)])),
    )


def _players(seen: ViewSnapshot, settings: Settings, names: Sequence[str]) -> TextTable:
    count, rows = len(names), []
    for seat, name in enumerate(names):
        player = seen.players[(seat - seen.seat) % count]
        side = {seen.left_seat: _("left"), seen.right_seat: _("right")}.get(seat, "")
        tiers = [f"{at}+" if at else "-" for at in (player.declared_twos, player.declared_threes)]
        amounts = map(number, (player.points, player.gold, player.deck_size))
        rows.append([player_name(seat), name, side if count > 2 else "", *amounts, *tiers])
    columns = ["", _("Player"), "", _("Points"), _("Gold"), _("Cards")]
    columns += [_("2s declared"), _("3s declared")]
    return TextTable(heading(seen, settings), "", columns, rows, labels=3)


def _counted(cards: Cards) -> str:
    return words.pile((cards.ones, cards.twos, cards.threes))


def question(decision: Decision, seen: ViewSnapshot) -> str:
    if decision.kind == "free_card":
        return _("You are offered a free {card}.").format(card=seen.card)
    if decision.kind == "opening":
        return _("You may open an auction, for a card of your choice.")
    if decision.kind == "turn":
        return _("It is your turn.")
    return high_bid(seen)


def high_bid(seen: ViewSnapshot) -> str:
    players = {(seen.seat + turns) % len(seen.players): p for turns, p in enumerate(seen.players)}
    return _("{seat} bids {bid} for a {card}. Still in: {bidders}.").format(
        seat=words.seats(seat for seat, player in players.items() if player.high_bidder),
        bid=words.gold(seen.bid),
        card=seen.card,
        bidders=words.seats(sorted(seat for seat, player in players.items() if player.still_in)),
    )


def _own_cards(seen: ViewSnapshot) -> Iterator[str]:
    yield _("Your deck has {cards}.").format(cards=_counted(seen.deck))
    if seen.hand.size:
        yield _("Your draw pile has {cards}.").format(cards=_counted(seen.draw_pile))
        yield _("Your hand is {hand}.").format(hand=words.hand(seen.hand[:3]))


def _particulars(answer: Answer, seen: ViewSnapshot) -> dict[str, object]:
    sides = {"on_right": player_name(seen.right_seat), "on_left": player_name(seen.left_seat)}
    return {**sides, **answer._asdict()}


def _payments(gold: int, points: int) -> list[str]:
    return [
        (_("earn {amount}") if amount > 0 else _("pay {amount}")).format(amount=said(abs(amount)))
        for said, amount in ((words.gold, gold), (words.points, points))
        if amount
    ]


def new_move_steps(answer: Answer, action: Action, seen: ViewSnapshot) -> str:
    clauses = (
        (action.right, _("give a {right} to {on_right}")),
        (action.left, _("give a {left} to {on_left}")),
        (action.supply, _("give a {supply} to the supply")),
        (action.takes, _("take a {takes}")),
    )
    particulars = _particulars(answer, seen)
    steps = [text.format(takes=action.takes, **particulars) for card, text in clauses if card]
    return listed(steps + _payments(action.gold, action.points))


def answer_name(answer: Answer, seen: ViewSnapshot, settings: Settings) -> str:
    catalogue = catalogue_of(settings)
    if action := new_action_of(answer, catalogue):
        return _("Use “{title}”: {steps}").format(
            title=title_of(catalogue.actions, action.name),
            steps=new_move_steps(answer, action, seen),
        )
    gold = {each.name: abs(each.gold) for each in catalogue.actions}.get(answer.action, 0)
    at_a_cost = {
        "take_one": _("Take a 1: pay {gold}"),
        "take_two": _("Take a 2: give a {right} to {on_right}, and pay {gold}"),
    }
    names = {
        "take_one": _("Take a 1"),
        "take_two": _("Take a 2: give a {right} to {on_right}"),
        "take_three": _(
            "Take a 3: give a {right} to {on_right} and a {left} to {on_left}, and pay {gold}"
        ),
        "sell_pair": _(
            "Sell two cards for {gold}: a {left} to {on_left} and a {supply} to the supply"
        ),
        "sell_hand": _("Sell the hand for {gold}"),
        "pass": _("Pass"),
        "take_card": _("Take the card"),
        "refuse_card": _("Turn it down"),
        "open": _("Open for a {card}"),
        "do_not_open": _("Do not open"),
        "raise": _("Raise"),
        "drop_out": _("Drop out"),
    }
    name = (names | at_a_cost if gold else names)[answer.action]
    return name.format(gold=words.gold(gold), **_particulars(answer, seen))


def open_table(seen: ViewSnapshot, settings: Settings, names: Sequence[str]) -> Iterator[Block]:
    """What everybody sees."""
    yield _players(seen, settings, names)
    if any(seen.event):
        events = catalogue_of(settings).events
        event = title_of(events, events[seen.event.index(1)].name)
        yield Line(_("This round's event is “{event}”.").format(event=event))
    yield words.supply_and_bank(seen.supply[:3], seen.bank)


def position(
    decision: Decision, seen: ViewSnapshot, settings: Settings, names: Sequence[str]
) -> Iterator[Block]:
    """The table, the player's cards, and the choices by number."""
    yield from open_table(seen, settings, names)
    yield from map(Line, _own_cards(seen))
    yield Line(question(decision, seen))
    yield from menu(decision, decision.choices, seen, settings)


def menu(
    decision: Decision, choices: Iterable[Answer], seen: ViewSnapshot, settings: Settings
) -> Iterator[Line]:
    """Some of the decision's choices, each with its own number."""
    for choice in choices:
        place = decision.choices.index(choice) + 1
        yield words.detail(f"{place}. {answer_name(choice, seen, settings)}")


def hint(answer: Answer, decision: Decision, seen: ViewSnapshot, settings: Settings) -> Line:
    choice = answer._replace(bid=0)
    sentence = _("Hint: {number}. {move}.")
    if answer.bid:
        sentence = _("Hint: {number}. {move}, with a bid of {bid}.")
    place, move = decision.choices.index(choice) + 1, answer_name(choice, seen, settings)
    return Line(sentence.format(number=place, move=move, bid=answer.bid))


def advice(answer: Answer, seen: ViewSnapshot, settings: Settings) -> str:
    """A hint, where the choices have no numbers."""
    sentence = _("Hint: {move}, with a bid of {bid}.") if answer.bid else _("Hint: {move}.")
    return sentence.format(move=answer_name(answer._replace(bid=0), seen, settings), bid=answer.bid)


def _tiers(settings: Settings) -> Iterator[list[str]]:
    amounts = {"pay_gold": words.gold, "pay_points": words.points, "points": words.points}
    for group in (group for group in catalogue_of(settings).scored if not group.is_new):
        ladder = dict(getattr(settings.scoring, group.name))
        for tier, at in enumerate(ladder.pop("at")):
            worth = listed([amounts[key](values[tier]) for key, values in ladder.items()])
            names = ["", ""] if tier else [group.title, measure_name(group.counts)]
            yield [*names, f"{at}+", worth]


def _new_tiers(catalogue: Catalogue) -> Iterator[list[str]]:
    for group in (group for group in catalogue.scored if group.is_new):
        title = title_of(catalogue.groups, group.name)
        if group.when == "game_end":
            title = _("{title}, at the game's end").format(title=title)
        rows = [
            ["", "", tier_name(group, tier), listed(_payments(*amounts)) or "-"]
            for tier, amounts in enumerate(zip(group.gold, group.points, strict=True))
        ]
        rows[0][1] = measure_name(group.counts)
        if group.who != "everyone":
            only = _("Only whoever has {extreme}").format(extreme=extreme_name(group.who))
            # With one tier, at 0, the count decides nothing.
            rows = [["", only, "", rows[0][3]]] if group.at == (0,) else [["", only, "", ""], *rows]
        rows[0][0] = title
        yield from rows


def reminders(seen: ViewSnapshot, settings: Settings) -> Iterator[Block]:
    """What a player could look up or remember, and does not need at every turn."""
    columns = [_("Group"), _("Counts"), _("From"), _("Costs or earns")]
    catalogue = catalogue_of(settings)
    tiers = [*_tiers(settings), *_new_tiers(catalogue)]
    yield TextTable(_("Scoring"), "", columns, tiers, labels=4)
    events = catalogue.events
    to_come = zip(events, seen.events_to_come, strict=True)
    rows = [[title_of(events, event.name), number(left)] for event, left in to_come if left]
    if rows:
        yield TextTable(_("Event cards still to come"), "", [_("Event"), _("Cards")], rows)
    piles = {
        _("Your discards"): seen.discards,
        _("The deck that you last passed on, or began with"): seen.passed_on,
        _("Given to your left since then"): seen.given_left,
        _("Given to your right since then"): seen.given_right,
    }
    rows = [[name, *map(number, cards[:3])] for name, cards in piles.items()]
    yield TextTable(_("Cards that you have seen"), "", ["", _("1s"), _("2s"), _("3s")], rows)
