"""The rules of the scoring, and of the end of the game."""

from collections.abc import Sequence

from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Item, sentences
from giramazzo.presentation.text.names import measure_name, quoted, tier_name
from giramazzo.settings.catalogue import Group
from giramazzo.settings.rule_sentences import rule_sentence, tokens_text, who_text
from giramazzo.translation import _, ngettext, number


def signed_tokens(gold: int, points: int) -> str:
    """As in "−1 gold, +2 points"."""
    parts = (gold, tokens_text(abs(gold), 0)), (points, tokens_text(0, abs(points)))
    said = [("+" if amount > 0 else "−") + text for amount, text in parts if amount]
    return ", ".join(said) or _("none")


def _tier(group: Group, tier: int) -> str:
    if group.pays == "each" and group.at == (1,):
        return _("for each one")
    if group.pays != "highest" or tier + 1 == len(group.at):
        return tier_name(group, tier)
    ends = dict.fromkeys((group.at[tier], group.at[tier + 1] - 1))
    return "–".join(map(number, ends))


def _ladder(game: Game, group: Group, note: str) -> Item:
    tiers = enumerate(zip(group.gold, group.points, strict=True))
    rows = tuple((_tier(group, tier), signed_tokens(*amounts)) for tier, amounts in tiers)
    return Item(note, game.title(group), (measure_name(group.counts),), rows)


def ladders(game: Game, groups: Sequence[Group]) -> dict[str, Item]:
    said = {}
    for group in groups:
        who = _("Only for {who}.").format(who=who_text(group.who))
        note = sentences(
            _("Only at the end of the game.") if group.when == "game_end" else "",
            who if group.who != "everyone" else "",
            _("The tiers add up.") if group.pays == "cumulative" else "",
        )
        said[group.name] = _ladder(game, group, note)
    return said


def usual_groups(game: Game) -> list[Group]:
    return [each for each in game.groups() if not each.is_new]


def new_groups(game: Game) -> list[Group]:
    return [each for each in game.groups() if each.is_new]


def in_order(game: Game, groups: Sequence[Group]) -> str:
    return " → ".join(map(game.title, groups))


def _tiers_that_count(game: Game) -> str:
    groups = usual_groups(game)
    adding = [each for each in groups if each.pays == "cumulative"]
    highest = _("Only the highest tier that you reach counts.")
    if not adding:
        return highest
    every = _(
        "In {groups}, every tier that you reach counts: settle them one at a time, from the lowest."
    ).format(groups=quoted(map(game.title, adding)))
    others = _("In the other tables, only the highest counts.")
    return sentences(every, others if len(adding) < len(groups) else "")


def how_to_score(game: Game) -> list[Item]:
    groups = usual_groups(game)
    order = _(
        "Then, one player at a time in turn order, go through the tables in this order, each with "
        "the gold and points that the one before has left you: {order}."
    ).format(order=in_order(game, groups))
    tier = _(
        "Each row of a table is a tier, which you reach if you have at least its first number. "
        "You earn what is marked +, and pay what is marked −."
    )
    return [
        Item(_("Everybody gathers all the cards of their deck, hand included.")),
        Item(order if groups else ""),
        Item(sentences(tier, _tiers_that_count(game)) if groups else ""),
    ]


def usual_ladders(game: Game) -> dict[str, Item]:
    return ladders(game, usual_groups(game))


def declaring(game: Game) -> list[Item]:
    rewards = [game.title(x) for x in usual_groups(game) if x.counts in ("twos", "threes")]
    said = _(
        "For {groups}, say which tier you reach, and show only as many cards as that tier needs. "
        "The others stay secret."
    )
    return [Item(said.format(groups=quoted(rewards)) if rewards else "", _("Showing cards"))]


def _one_at_a_time(game: Game, groups: Sequence[Group]) -> str:
    order = _("Take them in this order: {order}.").format(order=in_order(game, groups))
    how = _("For each, first look at what every player has, and then settle in turn order.")
    sets = _("A set is a 1, a 2 and a 3, and no card is in two sets.")
    has_sets = any(each.counts == "sets" or each.who.endswith("sets") for each in groups)
    return sentences(order if groups[1:] else "", how, sets if has_sets else "")


def before_new_groups(game: Game) -> list[Item]:
    if not (groups := new_groups(game)):
        return []
    after = _("When every player has done that, score what follows.")
    return [Item(sentences(after if usual_groups(game) else "", _one_at_a_time(game, groups)))]


def _said(game: Game, groups: Sequence[Group]) -> dict[str, Item]:
    return {each.name: Item(rule_sentence(each), game.title(each)) for each in groups}


def new_group_sentences(game: Game) -> dict[str, Item]:
    return _said(game, new_groups(game))


def final_group_sentences(game: Game) -> dict[str, Item]:
    return _said(game, game.groups("game_end"))


def before_endings(_game: Game) -> list[Item]:
    said = _(
        "The game can end only after a round's scoring, when everybody has scored. It ends if at "
        "that moment any of these is true:"
    )
    return [Item(said)]


def endings(game: Game) -> list[Item]:
    settings, play = game.settings, game.settings.play
    target = ngettext(
        "Somebody has at least {count} point.", "Somebody has at least {count} points.", game.target
    )
    supply = _("The supply has no 2s and no 3s.")
    if settings.readings.supply_end == "either_pile":
        supply = _("The supply has no 2s, or no 3s: one empty pile is enough.")
    last = _("Round {round} has been played.").format(round=number(play.last_round))
    return [
        Item(target.format(count=number(game.target)), _("Target")),
        Item(supply, _("Supply")),
        Item(last if 0 < play.last_round <= play.max_rounds else "", _("Last round")),
    ]


def before_final_groups(game: Game) -> list[Item]:
    if not (groups := game.groups("game_end")):
        return []
    said = _("There is then a final scoring. It can change who wins, but the game stays over.")
    return [Item(sentences(said, _one_at_a_time(game, groups)))]


def winner_sentence() -> str:
    return _(
        "The player with the most points wins. A tie goes to whoever has more gold, and then to "
        "whoever has more 3s in their deck. Players who are still tied share the win."
    )


def winning(game: Game) -> list[Item]:
    play = game.settings.play
    limit = _("If the game has not ended after round {round}, abandon it: nobody wins.")
    can_stall = not 0 < play.last_round <= play.max_rounds
    return [
        Item(winner_sentence(), _("The winner")),
        Item(limit.format(round=number(play.max_rounds)) if can_stall else ""),
    ]
