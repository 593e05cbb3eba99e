"""What a tournament found, for one number of players at a time."""

from collections.abc import Iterator, Sequence

from giramazzo.presentation.text.names import listed
from giramazzo.presentation.text.phrases import cut_short_sentence, not_judged
from giramazzo.presentation.text.ranges import share
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.payoffs import Dominance, PayoffMatrix
from giramazzo.studies.tournament.equilibrium import Mix
from giramazzo.translation import _, number, percent

_MOST_PAIRS = 3


def _round_the_circle(circle: Sequence[str]) -> str:
    steps = zip(circle, [*circle[1:], circle[0]], strict=True)
    return listed([_("{one} beats {other}").format(one=a, other=b) for a, b in steps])


def outcome_sentence(order: PayoffMatrix) -> str:
    if order.cut_short:
        return not_judged(cut_short_sentence())
    return {
        Dominance.ONE_BEATS_ALL: _("One strategy beats all the others: {champion}."),
        Dominance.CIRCLE: _("The best strategies beat each other in a circle: {circle}."),
        Dominance.NO_SINGLE_BEST: _("No strategy beats all the others. Nothing beats {unbeaten}."),
        Dominance.TOO_CLOSE: _(
            "It is too close to call whether one strategy beats all the others. More games "
            "would tell."
        ),
    }[order.outcome].format(
        champion=order.champion,
        circle=_round_the_circle(order.circle) if order.circle else "",
        unbeaten=listed(order.unbeaten),
    )


def order_details(order: PayoffMatrix) -> Iterator[str]:
    if (champion := order.champion) is not None:
        wins = {
            name: order.wins[champion, name].share.mean or 0 for name in order.victims(champion)
        }
        hardest = min(wins, key=lambda name: wins[name])
        yield _(
            "The hardest opponent for {champion} is {other}, and {champion} still wins {wins} of "
            "those games, where {par} would be fair."
        ).format(
            champion=champion,
            other=hardest,
            wins=share(wins[hardest]),
            par=percent(1 / order.players),
        )
    if order.circle and order.outcome is not Dominance.CIRCLE:
        yield _("There is a circle among the others: {circle}.").format(
            circle=_round_the_circle(order.circle)
        )
    for one, other in order.odd_ones_out[:_MOST_PAIRS]:
        sentence = _("Between {one} and {other}, whichever is the odd one out has the advantage.")
        yield sentence.format(one=one, other=other)


def mix_sentence(mix: Mix | None) -> str:
    if mix is None:
        return _("Too few games were finished to say what a table would settle on.")
    if len(mix.shares) == 1:
        return _("A table would settle on {policy} alone.").format(policy=next(iter(mix.shares)))
    parts = [f"{name} {share(part)}" for name, part in mix.shares.items()]
    return _("A table would settle on a mix: {mix}.").format(mix=listed(parts))


def _exploitability(mix: Mix) -> str:
    gain, low, high = (each or 0.0 for each in mix.exploitability)
    if low > 0:
        sentence = _("On fresh games, {policy} still wins {gain} games in 100 over its share.")
    elif high == 0:
        sentence = _("On fresh games, a player who switches to any other policy here wins less.")
    else:
        sentence = _("On fresh games, no policy here gains over {most} wins in 100 against it.")
    return sentence.format(
        policy=mix.best_reply, gain=number(100 * gain, 1), most=number(max(100 * high, 0.1), 1)
    )


def mix_details(mix: Mix | None) -> Iterator[str]:
    if mix is not None:
        yield _exploitability(mix)
        floor = 1 / mix.players - WINS_THAT_MATTER
        outside = (name for name in mix.against if name not in mix.shares)
        if near := [name for name in outside if (mix.against[name].low or 0) > floor]:
            sentence = _("A player would do about as well with {policies}.")
            yield sentence.format(policies=listed(near))


def definition_sentence() -> str:
    return _(
        "One policy beats another if, alone among copies of the other, it wins at least {lead} "
        "games in 100 more than a fair share, and the other, alone among copies of it, as many "
        "fewer. Both must be beyond luck, allowing for the number of pairs."
    ).format(lead=number(100 * WINS_THAT_MATTER))
