"""What a variant changes, in words, and how much a rule that it adds or removes is used."""

from collections.abc import Iterator
from typing import Any

from giramazzo.presentation.text.effects import value_text
from giramazzo.presentation.text.names import listed, players_name, quoted
from giramazzo.presentation.text.new_rules import KINDS, rule_titled
from giramazzo.presentation.text.ranges import share
from giramazzo.settings import Rules, changes
from giramazzo.settings.fields import OFF, Value, field_of
from giramazzo.settings.keys import PLAYER_TABLES, Key, parse_key
from giramazzo.settings.rule_sentences import rule_sentence
from giramazzo.settings.values import shown_value
from giramazzo.studies.compare.paired_comparison import Compared, CompareResults
from giramazzo.studies.compare.rules_apart import LoneRule, only_in
from giramazzo.translation import _, number


def _lone_rules(compared: Compared, variant: int) -> Iterator[tuple[LoneRule, bool]]:
    """With whether it is the variant that has it."""
    base, own = compared.base, compared.variants[variant]
    yield from ((each, True) for each in only_in(own, base))
    yield from ((each, False) for each in only_in(base, own))


def _rule_sentences(found: CompareResults, variant: int) -> list[str]:
    forms = {
        ("new_actions", True): _("It adds the action {title}{players}."),
        ("new_events", True): _("It adds the event {title}{players}."),
        ("new_scoring", True): _("It adds the scoring group {title}{players}."),
        ("new_actions", False): _("It removes the action {title}{players}."),
        ("new_events", False): _("It removes the event {title}{players}."),
        ("new_scoring", False): _("It removes the scoring group {title}{players}."),
    }
    counts: dict[tuple[str, str, str], list[int]] = {}
    for compared in found.witnesses:
        for rule, is_added in _lone_rules(compared, variant):
            (table, _dot, name), catalogue = (
                rule.key.partition("."),
                rule.measured.scenario.catalogue,
            )
            if table in KINDS:
                entry = next(each for each in KINDS[table](catalogue) if each.name == name)
                title, does = rule_titled(catalogue, rule.key), rule_sentence(entry) * is_added
                said = forms[table, is_added], quoted([title]), does
                counts.setdefault(said, []).append(compared.matchup.players)
    return [
        f"{form.format(title=title, players=where)} {does}".strip()
        for (form, title, does), own in counts.items()
        for where in [f" ({players_name(own)})" * (own != found.plan.player_counts)]
    ]


def _value_before(base: Rules, rules: Rules, key: Key, counts: list[int]) -> Any:
    """None for a key of a rule that no played number of players has in both versions."""
    if not key.rule:
        return base[str(key)]
    for players in [] if key.is_rule else counts:
        table = PLAYER_TABLES[players]
        in_both = OFF not in (base[f"{table}.{key.rule}"], rules[f"{table}.{key.rule}"])
        if in_both and key.players in (None, players):
            before, after = (each[f"{table}.{key.setting}"] for each in (base, rules))
            if before != after:
                return before
    return None


def _shown(key: Key, value: Value) -> str:
    text = shown_value(key.setting, value)
    return quoted([text]) if field_of(key.setting).is_text else text


def changes_sentence(found: CompareResults, variant: int) -> str:
    """A whole rules file may also undo a change of the base, which this brings to light."""
    base, rules = found.plan.rules, found.variants[variant].rules
    keys = {parse_key(key): value for key, value in changes(rules, base).items() if key != "name"}
    changed = [
        _("{key} from {before} to {after}").format(
            key=key.shown, before=_shown(key, before), after=_shown(key, value)
        )
        for key, value in keys.items()
        if (before := _value_before(base, rules, key, found.plan.player_counts)) is not None
    ]
    said = _rule_sentences(found, variant)
    if changed:
        said.append(_("It changes {settings}.").format(settings=listed(changed)))
    if keys and not said:
        return _("It differs from the base only for numbers of players that were not played.")
    return " ".join(said) or _("It has the same settings as the base.")


def _group_use(rule: LoneRule, title: str) -> str:
    group = rule.measured.scenario.catalogue.group(str(rule.figures[0][1]))
    means = [rule.measured.estimates[path].mean for path in rule.figures]
    if means[0] is None:
        words = _("the scoring group {title} is never scored, since no game finishes")
        return words.format(title=title)
    if group.pays == "each" or group.at == (0,):
        words = _("the scoring group {title} applies in {share} of a player's scorings")
        return words.format(title=title, share=share(means[0]))
    tiers = [
        _("{at}+ in {share}").format(at=number(at), share=share(mean or 0))
        for at, mean in zip(group.at, means, strict=True)
    ]
    words = _("the scoring group {title} is reached at {tiers} of a player's scorings")
    return words.format(title=title, tiers=listed(tiers))


def _use(rule: LoneRule) -> str:
    """For the middle of a sentence. The rule's kind comes before its title, which would otherwise
    be taken for the version's."""
    catalogue, estimates = rule.measured.scenario.catalogue, rule.measured.estimates
    first = rule.figures[0]
    mean = estimates[first].mean or 0
    if first[0] == "endings":
        return _(
            "{share} of the games end only because the last round has come, with nobody at the "
            "target and the supply not out"
        ).format(share=share(mean))
    title, times = quoted([rule_titled(catalogue, rule.key)]), value_text(first, mean)
    if first[0] == "events":
        words = _("the event {title} is turned {times} times a game")
        return words.format(title=title, times=times)
    if first[0] == "actions":
        turns = share(mean / (estimates["turns",].mean or 1))
        words = _("the action {title} is taken {times} times a game, in {turns} of the turns")
        return words.format(title=title, times=times, turns=turns)
    return _group_use(rule, title)


def use_sentences(compared: Compared, variant: int) -> list[str]:
    """Of the rules that only one version has, in that version."""
    forms = {True: _("In the variant, {use}."), False: _("In the base, {use}.")}
    lone = list(_lone_rules(compared, variant))
    return [
        form.format(use="; ".join(uses))
        for side, form in forms.items()
        if (uses := [_use(rule) for rule, is_added in lone if is_added == side])
    ]
