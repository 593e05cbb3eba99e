"""The sentences that a comparison's answer and its page share."""

from collections import defaultdict

from giramazzo.presentation.compare.rule_changes import use_sentences
from giramazzo.presentation.pages.assumptions import weak_policies
from giramazzo.presentation.text.effects import (
    effect_label,
    effect_sentence,
    range_text,
    topics_listed,
)
from giramazzo.presentation.text.names import listed, players_name, title_of
from giramazzo.presentation.text.new_rules import rules_title
from giramazzo.presentation.text.panel import new_rules_cautions, panel_cautions, witness_name
from giramazzo.presentation.text.phrases import (
    by_players,
    cut_short_caution,
    cut_short_sentence,
    last_round_hint,
    left_out_caution,
    not_judged,
)
from giramazzo.presentation.text.ranges import span
from giramazzo.settings.rules import idle_changes
from giramazzo.settings.variants import BASE
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.studies.common.effects import ROUNDS, Effect, EffectSummary
from giramazzo.studies.common.verdicts import Verdict, is_cut_short
from giramazzo.studies.compare.paired_comparison import Compared, CompareResults
from giramazzo.studies.panel.pooling import judges_of
from giramazzo.translation import _, number

_ROUGH_BELOW, _LONGEST_NAME = 10_000, 20


def version_name(found: CompareResults, name: str) -> str:
    """Short enough for a table. A longer name gives way to the variant's number."""
    if name == BASE:
        return _("Base")
    if len(name) <= _LONGEST_NAME:
        return name
    return _("Variant {place}").format(place=number(found.names.index(name)))


def variant_heading(found: CompareResults, variant: int) -> str:
    name = found.variants[variant].name
    short = version_name(found, name)
    return name if short == name else f"{short}: {name}"


def games_sentence(found: CompareResults) -> str:
    played = [own.games for each in found.panels for own in judges_of(each.base)]
    sentence = _("Each version played the same {games} games with {players}.")
    if played:
        sentence = _("Each judge played {games} games of each version, with {players}.")
    return sentence.format(
        games=span(played or [found.plan.games]), players=players_name(found.plan.player_counts)
    )


def summary_of(found: CompareResults) -> str:
    summary = _("The base is “{base}”.").format(base=rules_title(found.plan.rules))
    summary += " " + games_sentence(found)
    if found.base_sheet is None:
        return summary
    sentence = _("The others are compared with the column “{name}” of {file}.")
    return f"{sentence.format(name=found.plan.rules.name, file=found.base_sheet)} {summary}"


def _one_of(
    effect: Effect | None, rose: str, fell: str, still: str, open_: str, depends: str
) -> str:
    if effect is None or effect.verdict is Verdict.TOO_CLOSE:
        return open_
    if effect.verdict is Verdict.DEPENDS:
        change = range_text(effect.path, effect.difference)
        return depends.format(figure=effect_label(effect).lower(), change=change)
    return still if effect.verdict is Verdict.TOO_SMALL else rose if effect.rose else fell


def _length_sentence(moves: EffectSummary) -> str:
    if (length := moves.of(("minutes",)) or moves.of(ROUNDS)) and length.cut_short:
        return _("The length cannot be judged, since too many games did not finish.")
    return _one_of(
        length,
        _("Games get longer."),
        _("Games get shorter."),
        _("The length hardly changes."),
        _("The length is too close to call."),
        _("The change in length depends on how people play ({figure}: {change})."),
    )


def seats_sentence(compared: Compared, variant: int) -> str:
    if not compared.matchup.seats_are_comparable:
        return _("The seats cannot be judged, since different players keep them.")
    if (gap := compared.moves[variant].of(SEAT_GAP)) and gap.cut_short:
        return _("The seats cannot be judged, since too many games did not finish.")
    return _one_of(
        gap,
        _("The seats get less fair."),
        _("The seats get fairer."),
        _("The gap between the seats stays about the same."),
        _("The fairness of the seats is too close to call."),
        _("Whether the seats get fairer depends on how people play (the gap: {change})."),
    )


def largest_sentence(moves: EffectSummary) -> str:
    if moves.moved:
        return effect_sentence(moves.moved[0])
    if any(each.cut_short for each in moves.too_close):
        return not_judged(cut_short_sentence())
    if moves.depends:
        return _("Nothing clearly moved, and some changes depend on how people play.")
    if moves.too_close:
        return _("Nothing clearly moved, but some figures are too close to call.")
    return _("Nothing changed.") if moves.identical else _("Nothing moved enough to matter.")


def _is_identical(found: CompareResults, variant: int) -> bool:
    return all(each.moves[variant].identical for each in found.witnesses)


def _is_cut_short(found: CompareResults) -> bool:
    return any(is_cut_short(each.base) for each in found.witnesses)


def lone_rules_use(found: CompareResults, variant: int) -> list[str]:
    """Empty unless it adds or removes a rule."""
    uses = {each.matchup.players: use_sentences(each, variant) for each in found.witnesses}
    said = by_players({players: " ".join(own) for players, own in uses.items() if own})
    return said + new_rules_cautions(found.plan, found.catalogue(variant)) if said else []


def seats_and_length(found: CompareResults, variant: int) -> list[str]:
    """The two things that every designer asks."""
    counts = found.plan.player_counts
    inherited = idle_changes(found.plan.rules, counts)
    idle = [x for x in idle_changes(found.variants[variant].rules, counts) if x not in inherited]
    if _is_identical(found, variant) and not _is_cut_short(found):
        if idle:
            return [*idle, _("As it stands, every figure is exactly the same.")]
        return [_("Nothing changed: every figure is exactly the same.")]
    sentences = {}
    for each in found.witnesses:
        players, moves = each.matchup.players, each.moves[variant]
        said = [seats_sentence(each, variant), _length_sentence(moves)]
        disputed = {dispute.witness.topic for dispute in found.disputes(variant, players)}
        if disputed & {SEAT_GAP, ROUNDS}:
            said.append(_("This depends on who is playing."))
        if moves.identical:
            cut = is_cut_short(each.base)
            said = [not_judged(cut_short_sentence()) if cut else _("Nothing changed.")]
        sentences[players] = " ".join(said)
    return [*idle, *by_players(sentences)]


def disputes_sentences(found: CompareResults, variant: int, players: int) -> list[str]:
    by_line_up = defaultdict(list)
    for dispute in found.disputes(variant, players):
        by_line_up[dispute.line_up].append(dispute.witness)
    return [
        _("Take care: {line_up} disagrees about {topics}.").format(
            line_up=name, topics=topics_listed(effects)
        )
        for name, effects in by_line_up.items()
    ]


def _who_played(found: CompareResults) -> str:
    witness, others = witness_name(found.plan), found.plan.line_ups[1:]
    if not others and not found.panels:
        sentence = _("Only {witness} played, so nothing was checked against other players.")
    elif any(
        found.disputes(variant, players)
        for variant in range(len(found.variants))
        for players in found.plan.player_counts
    ):
        sentence = _(
            "These are the games of {witness}, checked against {others}. Where they disagree, "
            "the answer depends on who is playing."
        )
    elif _is_cut_short(found) or not others:
        sentence = _("These are the games of {witness}.")
    else:
        sentence = _(
            "These are the games of {witness}. There is no clear disagreement with {others}."
        )
    return sentence.format(witness=witness, others=listed(others))


def _other_ladders(found: CompareResults) -> list[str]:
    """The groups that both versions have, with different numbers of tiers."""
    titles = (
        title_of(groups, group.name)
        for compared in found.witnesses
        for groups in [compared.base.scenario.catalogue.groups]
        for variant in compared.variants
        for group in sorted(groups, key=lambda each: each.name)
        for other in variant.scenario.catalogue.groups
        if other.name == group.name and len(other.at) != len(group.at)
    )
    return list(dict.fromkeys(titles))


def cautions_of(found: CompareResults) -> list[str]:
    plan, witness = found.plan, found.witnesses[0]
    cautions, line_up = [_who_played(found)], witness.matchup.scenario.line_up
    cautions += [weak_policies()[name] for name in weak_policies() if name in line_up.names]
    unsettled = [
        f"{version_name(found, found.names[place])} ({players_name(each.matchup.players)})"
        for each in found.witnesses
        for place in each.unsettled
    ]
    learnt = any(each.retrained for each in found.witnesses)
    of_all = found.catalogue(*range(len(found.variants)))
    cautions += panel_cautions(plan, learnt, unsettled, catalogue=of_all)
    if _is_cut_short(found):
        cautions.append(cut_short_caution())
    versions = (own for each in found.witnesses for own in each.measurements)
    cautions += last_round_hint(own.scenario.settings for own in versions if is_cut_short(own))
    if ladders := _other_ladders(found):
        sentence = _(
            "The number of tiers differs ({ladders}). Tiers are paired from the lowest up, and one "
            "that a version lacks is not compared."
        )
        cautions.append(sentence.format(ladders=listed(ladders)))
    if plan.games < _ROUGH_BELOW:
        cautions.append(_("Few games were played, so changes may be missed."))
    return cautions + left_out_caution(plan)
