"""A mistake: the position as its player saw it, and the move beside a better one."""

from collections.abc import Iterator

from giramazzo.presentation import play
from giramazzo.presentation.narration import words
from giramazzo.presentation.text.blocks import Block, Line, TextTable
from giramazzo.presentation.text.names import player_name
from giramazzo.presentation.text.ranges import share, tenths
from giramazzo.runner.interactive.decisions import TAKE_CARD, Answer, new_action_of
from giramazzo.studies.review.game_review import GameReview
from giramazzo.studies.review.mistakes import Mistake, Outlook
from giramazzo.studies.review.steps import Step
from giramazzo.translation import _, number


def move_name(review: GameReview, step: Step, answer: Answer) -> str:
    """As in `play`, but one that can be read without the question."""
    seen, settings = step.seen, review.judges.settings
    names = {
        "take_card": _("Take the free {card}"),
        "refuse_card": _("Turn down the free {card}"),
        "open": _("Open for a {card}, with a bid of {bid}"),
        "do_not_open": _("Do not open the auction"),
        "raise": _("Raise to {bid} for the {card}"),
        "drop_out": _("Drop out of the auction for the {card}"),
    }
    if seen.left_seat == seen.right_seat:
        names["take_three"] = _("Take a 3: give {cards} to {seat}, and pay {gold}")
    if answer.action not in names:
        return play.answer_name(answer, seen, settings)
    return names[answer.action].format(
        card=answer.card or seen.card,
        bid=answer.bid,
        cards=words.two_cards(answer.right, answer.left),
        seat=player_name(seen.left_seat),
        gold=words.gold(settings.actions.three_cost),
    )


def verdict(review: GameReview, mistake: Mistake) -> str:
    step, seat = mistake.step, mistake.step.decision.seat
    sentence = _(
        "{seat} chose “{played}”, which left a chance of {low}. With “{better}” it would have "
        "been {high}."
    )
    if seat == review.reader:
        sentence = _(
            "You chose “{played}”, which left you a chance of {low}. With “{better}” it would "
            "have been {high}."
        )
    return sentence.format(
        seat=player_name(seat),
        played=move_name(review, step, mistake.played.answer),
        better=move_name(review, step, mistake.better.answer),
        low=share(mistake.played.chance),
        high=share(mistake.better.chance),
    )


def worst_move(review: GameReview, *, in_full: bool = True) -> str:
    """The reader's own, if there is a reader."""
    found = [each for each in review.mistakes if review.reader in (None, each.step.decision.seat)]
    if review.reader is None:
        none = _("No move was found that was clearly a mistake.")
        worst = _("The worst move came in round {round}, lap {lap}.")
    else:
        none = _("No move of yours was found that was clearly a mistake.")
        worst = _("Your worst move came in round {round}, lap {lap}.")
    if not found:
        return none
    worst = worst.format(round=found[0].step.seen.round, lap=found[0].step.seen.lap)
    return f"{worst} {verdict(review, found[0])}" if in_full else worst


def _holdings(review: GameReview, step: Step, answer: Answer) -> list[str]:
    """The deck and the gold just after a turn or a free card."""
    seen, catalogue = step.seen, review.judges.catalogue
    taken, gold, kept = seen.card * (answer == TAKE_CARD), 0, list(seen.deck[:3])
    if step.decision.kind == "turn":
        action = new_action_of(answer, catalogue) or catalogue.action(answer.action)
        taken, gold = (
            action.takes,
            action.gold if seen.bank is None else min(action.gold, seen.bank),
        )
        kept = [held - seen.hand[place] * action.gives_hand for place, held in enumerate(kept)]
    given = answer.right, answer.left, answer.supply
    ones, twos, threes = (
        kept[card - 1] + (card == taken) - given.count(card) for card in (1, 2, 3)
    )
    return [words.pile((ones, twos, threes)), number(seen.players[0].gold + gold)]


def _side_by_side(review: GameReview, mistake: Mistake) -> TextTable:
    step = mistake.step
    # Who pays and gets the card is not known until the auction ends.
    is_bid = step.decision.kind in ("opening", "raise_by")

    def column(move: Outlook) -> list[str]:
        holdings = [] if is_bid else _holdings(review, step, move.answer)
        name = move_name(review, step, move.answer)
        return [name, *holdings, tenths(move.scored), share(move.chance)]

    labels = [
        _("The move"),
        *([] if is_bid else [_("The deck after it"), _("The gold after it")]),
        _("Points after this round's scoring, on average"),
        _("Chance of winning"),
    ]
    rows = list(zip(labels, column(mistake.played), column(mistake.better), strict=True))
    return TextTable(_("The two moves"), "", ["", _("As played"), _("Better")], rows, labels=3)


def _position(review: GameReview, step: Step) -> Iterator[Block]:
    seen = step.seen
    marks = {seen.seat: _("to move"), review.reader: _("you")}
    names = [marks.get(seat, "") for seat in range(review.judges.players)]
    yield from play.open_table(seen, review.judges.settings, names)
    yield Line(_("The deck had {cards}.").format(cards=words.pile(seen.deck[:3])))
    if seen.hand.size:
        yield Line(_("The hand was {hand}.").format(hand=words.hand(seen.hand[:3])))
    if step.decision.kind == "raise_by":
        yield Line(play.high_bid(seen))


def told(review: GameReview, mistake: Mistake) -> tuple[str, list[Block], list[Block]]:
    """A heading, the position, and the two moves."""
    seen = mistake.step.seen
    heading = _("Round {round}, lap {lap}: a move by {seat}")
    if seen.seat == review.reader:
        heading = _("Round {round}, lap {lap}: your move")
    heading = heading.format(round=seen.round, lap=seen.lap, seat=player_name(seen.seat))
    return heading, list(_position(review, mistake.step)), [_side_by_side(review, mistake)]
