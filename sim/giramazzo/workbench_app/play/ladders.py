"""The scoring groups as ladders, with the rung that the player's cards, gold and points are on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.text.names import extreme_name, measure_name, tier_name
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot
from giramazzo.settings.rule_sentences import rule_sentence
from giramazzo.translation import _


class Rung(NamedTuple):
    at: str
    gold: int
    points: int
    is_reached: bool


class Ladder(NamedTuple):
    title: str
    sentence: str
    # For whom and when, unless for everybody in every round.
    condition: str
    measure: str
    held: int
    rungs: Sequence[Rung]
    is_new: bool


def ladders_of(seen: ViewSnapshot, game: Game) -> Iterator[Ladder]:
    for group in game.groups() + game.groups("game_end"):
        count, title, condition = seen.held(group.counts), game.title(group), ""
        reached = [tier for tier, at in enumerate(group.at) if count >= at]
        reached = reached if group.pays == "cumulative" else reached[-1:]
        if group.who != "everyone":
            # Who that is depends on cards that the player may not see.
            condition = _("Only whoever has {extreme}").format(extreme=extreme_name(group.who))
            reached = []
        if group.when == "game_end":
            title = _("{title}, at the game's end").format(title=title)
        rungs = [
            Rung(tier_name(group, tier), gold, points, tier in reached)
            for tier, (gold, points) in enumerate(zip(group.gold, group.points, strict=True))
        ]
        measure, sentence = measure_name(group.counts), rule_sentence(group)
        yield Ladder(title, sentence, condition, measure, count, rungs, group.is_new)
