"""What moved between two versions, in words and as a table."""

from collections.abc import Iterator, Sequence

from giramazzo.presentation.text import names
from giramazzo.presentation.text.blocks import Block, Line, TextTable
from giramazzo.presentation.text.estimates import interval_text, with_interval
from giramazzo.presentation.text.names import lower_first
from giramazzo.presentation.text.phrases import cut_short_sentence
from giramazzo.settings.catalogue import Catalogue
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import Effect, EffectSummary
from giramazzo.translation import _, number, percent


def is_share(path: Path) -> bool:
    return path[0] in names.SHARES


def figure_label(path: Path, catalogue: Catalogue) -> str:
    """Any figure of a run, as a row of a table calls it."""
    match path:
        case ("win_by_seat", int(seat)):
            return _("{seat} wins").format(seat=names.seat_name(seat))
        case ("points_by_seat", int(seat)):
            return _("{seat}'s final points").format(seat=names.seat_name(seat))
        case ("gold_by_seat", int(seat)):
            return _("{seat}'s final gold").format(seat=names.seat_name(seat))
        case ("win_by_policy", name):
            return _("Wins of {policy}").format(policy=name)
        case ("endings", str(ending)):
            return _("Ending: {ending}").format(ending=catalogue.ending(ending).title.lower())
        case ("actions", str(action)):
            return _("{action}, times a game").format(
                action=names.title_of(catalogue.actions, action)
            )
        case ("events", str(event)):
            return _("{event}, cards a game").format(event=names.title_of(catalogue.events, event))
        case (str(kind), str(group), int(tier)):
            form = {
                "reached": _("{group}: scorings at tier {tier}+"),
                "reached_in_game": _("{group}: games with tier {tier}+"),
                "thresholds": _("{group}: times at tier {tier}"),
            }[kind]
            return form.format(group=names.title_of(catalogue.groups, group), tier=number(tier + 1))
    return names.figure_name(str(path[0]))


def effect_label(effect: Effect) -> str:
    return figure_label(effect.path, effect.catalogue)


def topic_name(topic: Path, catalogue: Catalogue) -> str:
    """For the middle of a sentence."""
    if topic[0] == "reached":
        name = names.title_of(catalogue.groups, str(topic[1]))
        if catalogue.group(str(topic[1])).is_new:
            return names.quoted([name])
        return _("the {ladder}").format(ladder=lower_first(name))
    return {
        "rounds": _("the length"),
        "rounds_spread": _("the spread of the length"),
        "seat_gap": _("the seats"),
        "win_by_policy": _("the policies' wins"),
        "ties": _("shared wins"),
        "comebacks": _("comebacks"),
        "endings": _("how games end"),
        "margin": _("the winning margin"),
        "lead_changes": _("changes of lead"),
        "points_by_seat": _("final points"),
        "gold_by_seat": _("final gold"),
        "events": _("the events turned"),
        "actions": _("the actions taken"),
    }[str(topic[0])]


def value_text(path: Path, value: float | None, *, signed: bool = False) -> str:
    """With one decimal, which shows any change that matters."""
    if value is None:
        return _("not known")
    return (percent if is_share(path) else number)(value, 1, signed=signed)


def change_parts(path: Path, difference: Estimate) -> tuple[str, str]:
    """With its interval. A share's change is after less before, and no ratio."""
    if difference.mean is None:
        return _("not known"), ""
    scale, places, unit = (100, 1, "%") if is_share(path) else (1, 2, "")
    mean, low, high = (number(scale * (end or 0), places, signed=True) for end in difference)
    return mean + unit, "" if low == high else interval_text(low, high)


def change_text(path: Path, difference: Estimate) -> str:
    """Such as "+1.25 (+1.21 to +1.29)"."""
    return with_interval(*change_parts(path, difference))


def range_text(path: Path, difference: Estimate) -> str:
    """The ends of a change, as in "between -0.31 and +0.84"."""
    write, places = (percent, 1) if is_share(path) else (number, 2)
    low, high = (write(end or 0, places, signed=True) for end in difference[1:])
    return _("between {low} and {high}").format(low=low, high=high)


def depends_sentence(effects: Sequence[Effect]) -> str:
    ranges = (
        f"{effect_label(each)} ({range_text(each.path, each.difference)})" for each in effects
    )
    sentence = _("How much these change depends on how people play: {ranges}.")
    return sentence.format(ranges="; ".join(ranges))


def effect_sentence(effect: Effect) -> str:
    form = _("{figure}: up from {before} to {after}.")
    if not effect.rose:
        form = _("{figure}: down from {before} to {after}.")
    return form.format(
        figure=effect_label(effect),
        before=value_text(effect.path, effect.before.mean),
        after=value_text(effect.path, effect.after.mean),
    )


def effect_row(effect: Effect) -> list[str]:
    """Under `effect_columns`."""
    values = (value_text(effect.path, each.mean) for each in (effect.before, effect.after))
    return [effect_label(effect), *values, change_text(effect.path, effect.difference)]


def effect_columns() -> list[str]:
    return [_("Figure"), _("Before"), _("After"), _("Change (95% interval)")]


def topics_listed(effects: Sequence[Effect]) -> str:
    topics = {each.topic: topic_name(each.topic, each.catalogue) for each in effects}
    return names.listed(list(topics.values()))


def _not_judged(moves: EffectSummary) -> list[str]:
    if not any(each.cut_short for each in moves.too_close):
        return []
    return [cut_short_sentence() + " " + _("What they would come to cannot be judged.")]


def rest_sentences(moves: EffectSummary, most: int | None = None) -> list[str]:
    """All that a table of the `most` largest moves leaves unsaid."""
    if moves.identical:
        return _not_judged(moves) or [_("Nothing changed: every figure is exactly the same.")]
    said = []
    if most is not None and moves.moved[most:]:
        said.append(_("Also moved: {topics}.").format(topics=topics_listed(moves.moved[most:])))
    if moves.depends:
        said.append(depends_sentence(moves.depends))
    followers = {each.topic for each in moves.effects if each.follows_length}
    if following := [each for each in moves.too_small if each.topic in followers]:
        sentence = _("Changed only in step with the length: {topics}.")
        said.append(sentence.format(topics=topics_listed(following)))
    if close := [each for each in moves.too_close if not each.cut_short]:
        sentence = _("Too close to call: {topics}.")
        if games := moves.games_to_know:
            sentence += " " + _("It would take about {games} games to know.")
        said.append(sentence.format(topics=topics_listed(close), games=number(games or 0)))
    said += _not_judged(moves)
    if len(following) < len(moves.too_small):
        only = not moves.moved and not said
        said.append(
            _("Every change is too small to matter.")
            if only
            else _("The rest is too small to matter.")
        )
    return said


def moves_blocks(moves: EffectSummary, title: str, most: int | None = None) -> Iterator[Block]:
    """A table of what moved, largest first, and a word on the rest."""
    if moves.moved:
        yield TextTable(title, "", effect_columns(), [effect_row(e) for e in moves.moved[:most]])
    else:
        yield Line(title, "subheading")
    yield from map(Line, rest_sentences(moves, most))
