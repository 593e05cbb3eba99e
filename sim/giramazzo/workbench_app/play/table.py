"""All that the page shows of a position, in one language.

It is made from the player's view and story alone, and the page is given nothing else of the game.
So no hidden card and no seed can reach the browser.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from giramazzo.api.play_sitting import Sitting
from giramazzo.policy.view import Opponent
from giramazzo.presentation import play
from giramazzo.presentation.kit import events, playing, scoring
from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Item
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.presentation.text.names import player_name
from giramazzo.runner.fingerprints import digest_of
from giramazzo.runner.interactive.decisions import Decision
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot
from giramazzo.translation import _
from giramazzo.workbench_app.play.ladders import Ladder, ladders_of
from giramazzo.workbench_app.play.moves import Row, barred_in, rows_of
from giramazzo.workbench_app.play.opponents import opponent_name


class Seat(NamedTuple):
    number: int  # from 0
    name: str
    player: str
    # "own", "left", "across" or "right".
    place: str
    has: Opponent


class Table(NamedTuple):
    # Names the position, so that a click on an earlier one is told apart.
    at: str
    seen: ViewSnapshot
    # None at the end.
    decision: Decision | None
    winners: Sequence[int]
    heading: str
    target: int
    # The player's own first.
    seats: Sequence[Seat]
    event: Item | None
    ladders: Sequence[Ladder]
    question: str
    rows: Sequence[Row]
    barred: Sequence[str]
    can_undo: bool
    hint_caution: str
    # From the player's last move on, up to any ending.
    news: Sequence[Line]
    ending: Sequence[Line]
    story: Sequence[Line]
    how_to_play: Sequence[Item]
    reminders: Sequence[Block]


def _seats(seen: ViewSnapshot, names: Sequence[str]) -> Iterator[Seat]:
    count = len(names)
    places = {seen.left_seat: "left", seen.right_seat: "right"} if count > 2 else {}
    for turns, has in enumerate(seen.players):
        seat = (seen.seat + turns) % count
        place = places.get(seat, "across") if turns else "own"
        yield Seat(seat, player_name(seat), names[seat], place, has)


def _event(seen: ViewSnapshot, game: Game) -> Item | None:
    if not any(seen.event):
        return None
    name = game.catalogue.events[seen.event.index(1)].name
    event = next(each for each in game.events if each.name == name)
    return Item(events.effect_of(game, event), game.title(event))


def _how_to_play(game: Game) -> list[Item]:
    items = [*playing.actions(game).values(), *events.between_rounds(game)]
    items += [*events.event_list(game).values(), Item(scoring.winner_sentence())]
    return [each for each in items if each.text]


def table_of(sitting: Sitting) -> Table:
    """When it is the player's decision, or the game is over."""
    played, saved = sitting.game, sitting.saved
    seat, decision, game = saved.seat, played.decision, Game(saved.rules, saved.players)
    seen, names = played.seen_by(seat), list(map(opponent_name, saved.policies))
    names.insert(seat, _("you"))
    own_moves = [each.answer for each in played.made if each.seat == seat]
    news = play.story(played, names, seat, sitting.last_own_moment)
    ending = [] if decision else play.story(played, names, seat, len(played.moments()) - 1)
    shares = () if decision else played.outcome().win_shares
    return Table(
        at=digest_of([own_moves, seen, decision and decision.choices])[:12],
        seen=seen,
        decision=decision,
        winners=[place for place, share in enumerate(shares) if share],
        heading=play.heading(seen, game.settings),
        target=game.target,
        seats=list(_seats(seen, names)),
        event=_event(seen, game),
        ladders=list(ladders_of(seen, game)),
        question=play.question(decision, seen) if decision else "",
        rows=rows_of(decision, seen, game) if decision else [],
        barred=barred_in(decision, game) if decision else [],
        can_undo=bool(own_moves),
        hint_caution=sitting.hint_caution,
        news=news[: len(news) - len(ending)],
        ending=[each for each in ending if each.kind != "heading"],
        story=[*sitting.of_opponents, *play.story(played, names, seat, 0)],
        how_to_play=_how_to_play(game),
        reminders=list(play.reminders(seen, game.settings)),
    )
