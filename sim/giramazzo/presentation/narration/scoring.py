"""A scoring, group by group, and the end of the game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from giramazzo.kernel.trace import Moment
from giramazzo.presentation.narration import words
from giramazzo.presentation.narration.new_scoring import gold_paid_at_the_end, new_groups
from giramazzo.presentation.narration.scene import Scene
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.names import listed, player_name
from giramazzo.settings.catalogue import Group
from giramazzo.translation import _


def _is_reward(group: Group) -> bool:
    """Of the rulebook's groups, whose others are taxes."""
    return group.counts in ("twos", "threes")


def _asked(scene: Scene, group: Group, tier: int) -> dict[str, int]:
    """The gold and the points that the rules print beside this tier."""
    ladder = dict(getattr(scene.settings.scoring, group.name))
    rungs = slice(0 if group.pays == "cumulative" else tier - 1, tier)
    return {key.removeprefix("pay_"): sum(ladder[key][rungs]) for key in ladder if key != "at"}


def _amounts(amounts: Mapping[str, int]) -> str:
    return listed([words.AMOUNTS[what](amount) for what, amount in amounts.items()])


def _held(scene: Scene, seat: int, group: Group, line: Mapping[str, int]) -> str:
    """Of their 2s and 3s, the others declare only the tier."""
    if scene.shows(seat) or not _is_reward(group):
        return str(line["held"])
    return _("{count} or more").format(count=scene.has(seat, f"declared_{group.name}"))


def _group(scene: Scene, seat: int, group: Group, before: Mapping[str, int]) -> Line:
    line = scene.moment["sheets"][seat][group.name]
    asked = _asked(scene, group, line["tier"])
    moved = {what: abs(line[what] - before[what]) for what in asked}
    if _is_reward(group):
        whole = _("{group}: {held} held is tier {tier}, and earns {moved}.")
        short = _(
            "{group}: {held} held is tier {tier}, worth {asked}, but the box has only {moved} left."
        )
    else:
        whole = _("{group}: {held} held is tier {tier}, and costs {moved}.")
        short = _(
            "{group}: {held} held is tier {tier}, and costs {asked}. "
            "The player is short, and pays {moved}."
        )
    sentence = whole if moved == asked else short
    adds_up = line["tier"] > 1 and group.pays == "cumulative"
    skips = scene.settings.readings.short_payment == "nothing" and not _is_reward(group)
    if adds_up and skips and moved != asked and any(moved.values()):
        # The player may be left holding some, which "is short" would not explain.
        sentence = _(
            "{group}: {held} held is tier {tier}, and the tiers up to it cost {asked} in all. "
            "Each is paid on its own, lowest first, and a payment that cannot be made in full is "
            "skipped. So the player pays {moved}."
        )
    elif adds_up:
        sentence += " " + _("The lower tiers are counted in, each on its own.")
    return words.detail(
        sentence.format(
            group=group.title,
            held=_held(scene, seat, group, line),
            tier=line["tier"],
            asked=_amounts(asked),
            moved=_amounts(moved),
        )
    )


def _sheet(scene: Scene, seat: int) -> Iterator[Line]:
    totals, lines = scene.before["seats"][seat], scene.moment["sheets"][seat]
    sheet = {group: lines[group.name] for group in scene.catalogue.scored if not group.is_new}
    deck = scene.deck(seat)
    yield Line(
        _("{seat} has {gold}, {points} and {cards}.").format(
            seat=player_name(seat),
            gold=words.gold(totals["gold"]),
            points=words.points(totals["points"]),
            cards=words.pile(deck) if scene.shows(seat) else words.cards(sum(deck)),
        )
    )
    if not any(line["tier"] for line in sheet.values()):
        yield words.detail(_("No tier is reached."))
        return
    for group, line in sheet.items():
        if line["tier"]:
            yield _group(scene, seat, group, totals)
        totals = line
    yield words.detail(
        _("That leaves {gold} and {points}.").format(
            gold=words.gold(totals["gold"]), points=words.points(totals["points"])
        )
    )


def scoring(scene: Scene) -> Iterator[Line]:
    yield Line(_("Scoring"), "subheading")
    for seat in scene.turn_order:
        yield from _sheet(scene, seat)
    yield from new_groups(scene, "every_round")
    yield words.stock(scene, gold_paid_at_the_end(scene))


def how_it_ends(end: Moment) -> str:
    ending, (_ones, twos, threes) = end["ending"], end["state"]["supply"]
    if ending == "target":
        sentence = _("The game ends after round {round}: the target has been reached.")
    elif ending == "unfinished":
        sentence = _("The game is stopped unfinished after round {round}, and nobody wins.")
    elif ending == "last_round":
        sentence = _("The game ends after round {round}, which the rules make the last.")
    elif twos or threes:
        sentence = _("The game ends after round {round}: the supply has no {card}s.")
    else:
        sentence = _("The game ends after round {round}: the supply has no 2s and no 3s.")
    return sentence.format(round=end["round"], card=3 if twos else 2)


def _verdict(scene: Scene) -> Iterator[str]:
    """The trace names the winners. This finds what set them apart from the others."""
    winners, level = scene.moment["winners"], scene.seats_from(0)
    standings = [(scene.has(s, "points"), scene.has(s, "gold"), scene.deck(s)[2]) for s in level]
    best = standings[winners[0]]
    tie_breaks = (
        (_("{seats} wins with {points}."), _("{seats} are level on {points}.")),
        (_("{seats} wins the tie with more gold."), _("{seats} are level on gold too.")),
        (_("{seats} wins the tie with more 3s."), _("{seats} are level on 3s, and share the win.")),
    )
    for measure, (decided, tied) in enumerate(tie_breaks):
        level = [seat for seat in level if standings[seat][measure] == best[measure]]
        sentence = tied if len(level) > 1 else decided
        yield sentence.format(seats=words.seats(level), points=words.points(best[0]))
        if len(level) == 1:
            return


def end(scene: Scene) -> Iterator[Line]:
    yield Line(_("The end"), "heading")
    yield Line(how_it_ends(scene.moment))
    if last_groups := list(new_groups(replace(scene, place=scene.place - 1), "game_end")):
        yield from last_groups
        yield Line(_("The final standing:"))
    for seat, policy in enumerate(scene.policies):
        sentence = _("{seat} ({policy}) has {points} and {gold}; 3s in the deck: {threes}.")
        if not scene.shows(seat):
            sentence = _("{seat} ({policy}) has {points} and {gold}.")
        yield words.detail(
            sentence.format(
                seat=player_name(seat),
                policy=policy,
                points=words.points(scene.has(seat, "points")),
                gold=words.gold(scene.has(seat, "gold")),
                threes=scene.deck(seat)[2],
            )
        )
    if scene.moment["winners"]:
        yield from map(Line, _verdict(scene))
