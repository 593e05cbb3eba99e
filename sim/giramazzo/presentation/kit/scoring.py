"""The rules of the scoring, and of the end of the game."""

from collections.abc import Sequence

from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Item, sentences
from giramazzo.presentation.text.names import measure_name, quoted, tier_name
from giramazzo.settings.catalogue import Group
from giramazzo.settings.rule_sentences import rule_sentence, tokens_text, who_text
from giramazzo.translation import _, ngettext, number

_KNOWN_TO_ALL = ("gold", "points", "cards")


def signed_tokens(gold: int, points: int) -> str:
    """As in "−1 gold, +2 points"."""
    parts = (gold, tokens_text(abs(gold), 0)), (points, tokens_text(0, abs(points)))
    said = [("+" if amount > 0 else "−") + text for amount, text in parts if amount]
    return ", ".join(said) or _("none")


def _multiple(group: Group) -> str:
    count = group.at[0]
    words = {
        "gold": ngettext("each gold", "every {count} gold", count),
        "points": ngettext("each point", "every {count} points", count),
        "sets": ngettext("each set", "every {count} sets", count),
    }.get(group.counts) or ngettext("each card", "every {count} cards", count)
    return words.format(count=number(count))


def _tier(group: Group, tier: int) -> str:
    if group.pays == "each":
        return _multiple(group)
    if group.pays != "highest" or tier + 1 == len(group.at):
        return tier_name(group, tier)
    ends = dict.fromkeys((group.at[tier], group.at[tier + 1] - 1))
    return "–".join(map(number, ends))


def _ladder(game: Game, group: Group, note: str) -> Item:
    tiers = enumerate(zip(group.gold, group.points, strict=True))
    rows = tuple((_tier(group, tier), signed_tokens(*amounts)) for tier, amounts in tiers)
    return Item(note, game.title(group), (measure_name(group.counts),), rows)


def _how_it_pays(game: Game, group: Group) -> str:
    if group.pays == "each":
        return _("Round down.") if group.at[0] > 1 else ""
    if group.pays != "cumulative":
        return ""
    if min(group.gold + group.points) >= 0:
        return _("The tiers add up.")
    each = _("Pay each tier reached on its own, lowest first.")
    return sentences(each, _("Skip only what you cannot pay in full.") * game.skips_payments)


def ladders(game: Game, groups: Sequence[Group]) -> dict[str, Item]:
    said = {}
    for group in groups:
        who = _("Only for {who}.").format(who=who_text(group.who))
        note = sentences(who if group.who != "everyone" else "", _how_it_pays(game, group))
        said[group.name] = _ladder(game, group, note)
    return said


def usual_groups(game: Game) -> list[Group]:
    return [each for each in game.groups() if not each.is_new]


def new_groups(game: Game) -> list[Group]:
    return [each for each in game.groups() if each.is_new]


def _chain(game: Game, groups: Sequence[Group]) -> str:
    return " → ".join(map(game.title, groups))


def in_order(game: Game) -> str:
    """Of a round's groups. The new ones wait until every player is through the others."""
    usual, new = _chain(game, usual_groups(game)), _chain(game, new_groups(game))
    both = _("{usual}; then, when everybody has finished, {new}")
    return both.format(usual=usual, new=new) if usual and new else usual or new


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
        "Then score one player at a time, in turn order: {order}. Update your gold and points "
        "after each table, and use the new totals for the next."
    ).format(order=in_order(game))
    tier = _(
        "Each row of a table is a tier, which you reach if you have at least its first number. "
        "You earn what is marked +, and pay what is marked −."
    )
    has_one_tier = any(x.pays == "highest" and min(x.gold + x.points) < 0 for x in groups)
    lower = _("If you cannot pay it, you do not pay a lower one instead.")
    counting = sentences(_tiers_that_count(game), lower * (has_one_tier and game.skips_payments))
    return [
        Item(_("Everybody gathers all the cards of their deck, hand included.")),
        Item(order if groups else ""),
        Item(sentences(tier, counting) if groups else ""),
    ]


def usual_ladders(game: Game) -> dict[str, Item]:
    return ladders(game, usual_groups(game))


def declaring(game: Game) -> list[Item]:
    rewards = [game.title(x) for x in usual_groups(game) if x.counts in ("twos", "threes")]
    said = _(
        "For {groups}, say which tier you reach, and show only as many cards as that tier needs. "
        "The others stay secret."
    )
    hidden = [game.title(x) for x in new_groups(game) if x.counts not in _KNOWN_TO_ALL]
    secret = _("For {groups}, declare no tier and show no cards.")
    text = sentences(
        said.format(groups=quoted(rewards)) if rewards else "",
        secret.format(groups=quoted(hidden)) if hidden else "",
    )
    return [Item(text, _("Showing cards"))]


def _one_at_a_time(groups: Sequence[Group]) -> str:
    if groups[1:]:
        return _("Go down the list: everybody settles one entry, in turn order, before the next.")
    return _("Settle it in turn order.")


def before_new_groups(game: Game) -> list[Item]:
    if not (groups := new_groups(game)):
        return []
    after = _("When every player has been through the tables, score what follows.")
    return [Item(sentences(after if usual_groups(game) else "", _one_at_a_time(groups)))]


def _in_full(game: Game, group: Group) -> str:
    has_sets = group.counts == "sets" or group.who.endswith("sets")
    return sentences(
        rule_sentence(group),
        _how_it_pays(game, group),
        _("Counting gold does not spend it.") * (group.counts == "gold"),
        _("Counting points does not spend them.") * (group.counts == "points"),
        _("A set is a 1, a 2 and a 3, and no card is in two sets.") * has_sets,
        _("Decide who that is before anybody earns or pays.") * (group.who != "everyone"),
    )


def _said(game: Game, groups: Sequence[Group]) -> dict[str, Item]:
    return {each.name: Item(_in_full(game, each), game.title(each)) for each in groups}


def new_group_sentences(game: Game) -> dict[str, Item]:
    return _said(game, new_groups(game))


def final_group_sentences(game: Game) -> dict[str, Item]:
    return _said(game, game.groups("game_end"))


def before_endings(_game: Game) -> list[Item]:
    said = _(
        "A round is always played to its end. The game ends if, once everybody has scored, any "
        "of these is true:"
    )
    return [Item(said)]


def endings(game: Game) -> list[Item]:
    target = ngettext(
        "Somebody has at least {count} point.", "Somebody has at least {count} points.", game.target
    )
    supply = _("The supply has no 2s and no 3s.")
    if game.settings.readings.supply_end == "either_pile":
        supply = _("The supply has no 2s, or no 3s: one empty pile is enough.")
    last = _("Round {round} has been played.").format(round=number(game.last_round))
    return [
        Item(target.format(count=number(game.target)), _("Target")),
        Item(supply, _("Supply")),
        Item(last if game.last_round else "", _("Last round")),
    ]


def before_final_groups(game: Game) -> list[Item]:
    if not (groups := game.groups("game_end")):
        return []
    said = _(
        "If it ends, score only what follows: the round's scoring is not repeated. This can "
        "change who wins, but the game stays over."
    )
    return [Item(sentences(said, _one_at_a_time(groups)))]


def winner_sentence() -> str:
    return _(
        "The player with the most points wins. A tie goes to whoever has more gold, and then to "
        "whoever has more 3s in their deck. Players who are still tied share the win."
    )


def winning(game: Game) -> list[Item]:
    play = game.settings.play
    limit = _("If the game has not ended after round {round}, abandon it: nobody wins.")
    return [
        Item(winner_sentence(), _("The winner")),
        Item("" if game.last_round else limit.format(round=number(play.max_rounds))),
    ]
