"""The page's sections on the guide: its rules, what each is worth, and how deep the game is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from giramazzo.presentation.explain.guide.conditions import glossary
from giramazzo.presentation.explain.guide.wording import Part, parts_of, policy_file, rule_sentence
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import fair_share
from giramazzo.presentation.plots.line_chart import lines
from giramazzo.presentation.plots.style import INK, Look, Plot, looks_for
from giramazzo.presentation.text.estimates import estimate_text
from giramazzo.presentation.text.names import listed, players_name
from giramazzo.presentation.text.phrases import by_players, cut_short_sentence, not_judged
from giramazzo.presentation.text.ranges import open_range, share, span, tenths
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.explain.guide.search import RULES_OF_A_TRICK
from giramazzo.studies.explain.guide.strength import (
    FIELDS,
    GREEDY,
    HOLDS_ITS_OWN,
    JUDGES,
    KEEPS_UP,
    Distilled,
)
from giramazzo.translation import _, ngettext, number, percent


class ShownGuide(NamedTuple):
    title: str
    results: str
    glossary: str
    parts: Sequence[Part]
    # For each rule and field, the wins in 100 that are lost without it, and their interval.
    worth: Sequence[Sequence[tuple[str, str]]]
    file: str


def guide_file(found: Distilled) -> str:
    return f"guide-{found.players}.toml"


def _trick_file(found: Distilled) -> str:
    return f"trick-{found.players}.toml"


def _rules(count: int) -> str:
    return ngettext("{count} rule", "{count} rules", count).format(count=number(count))


def _wins(wins: Estimate) -> str:
    return _("an unknown share") if wins.mean is None else share(wins.mean)


def _spanned(wins: Sequence[Estimate]) -> str:
    known = [each.mean for each in wins if each.mean is not None]
    return span(known, share) if known else _wins(Estimate())


def guide_files(guides: Sequence[Distilled]) -> dict[str, bytes]:
    about = _("A way to play with {players}, found by “{command}”. To change it, edit a copy.")
    return {
        name: policy_file(
            guide,
            name.removesuffix(".toml"),
            about.format(players=players_name(each.players), command="giramazzo explain"),
            each.catalogue,
        )
        for each in guides
        for name, guide in [
            (guide_file(each), each.guide),
            *[(_trick_file(each), each.best_short.guide)] * each.has_trick,
        ]
    }


def trick_sentences(guides: Sequence[Distilled]) -> list[str]:
    """Empty unless the game has one."""

    def told(found: Distilled) -> str:
        guide, wins = found.best_short
        said = _(
            "The game has a trick: a player who follows just {rules} wins {wins} of the games "
            "against good players, where a fair share is {par}."
        )
        if not guide:
            said = _(
                "The game has a trick: a player who just takes the highest card and gives the "
                "lowest wins {wins} of the games against good players, where a fair share is {par}."
            )
        if not found.holds_its_own:
            said = _(
                "The game has a trick: with just {rules} a player takes the same action as a good "
                "player in {same} of the turns. Good players gain only in the details: against "
                "them the trick wins {wins} of the games, where a fair share is {par}."
            )
        said = said.format(
            rules=_rules(len(guide)),
            same=share(found.short_agreement),
            wins=_wins(wins),
            par=share(1 / found.players),
        )
        doubt = _("But they have not learnt these rules, and might learn to beat it.")
        rules = (rule_sentence(rule, found.catalogue) for rule in guide)
        return " ".join([said, *[doubt] * (not found.is_learnt), *rules])

    return by_players({each.players: told(each) for each in guides if each.has_trick})


def _results(found: Distilled) -> str:
    shown = {field: estimate_text(found.wins[field], share=True) for field in FIELDS}
    return _(
        "Alone among greedy players it wins {greedy}, where a good player wins {top}. Among good "
        "players it wins {trained}. A fair share is {par}. It takes the same action as a good "
        "player in {agreement} of its turns; two good players agree in {theirs}."
    ).format(
        greedy=shown[GREEDY],
        trained=shown[JUDGES],
        top=_wins(found.judges_wins),
        par=share(1 / found.players),
        agreement=share(found.agreement),
        theirs=share(found.judges_agreement),
    )


def _in_hundred(wins: Estimate) -> tuple[str, str]:
    if wins.mean is None:
        return _("not known"), ""
    scaled = linear(wins, times=100)
    return tenths(scaled.mean or 0), open_range(scaled, tenths)


def shown_guide(found: Distilled) -> ShownGuide:
    by_rule = zip(*(found.worth[field] for field in FIELDS), strict=True)
    return ShownGuide(
        f"{players_name(found.players)}: {_rules(len(found.guide))}",
        _results(found),
        " ".join(glossary(found.guide, found.catalogue)),
        list(parts_of(found.guide, found.catalogue)),
        [list(map(_in_hundred, each)) for each in by_rule],
        guide_file(found),
    )


def _field_names() -> dict[str, str]:
    return {GREEDY: _("among greedy players"), JUDGES: _("among good players")}


def _worth_sheet(guides: Sequence[Distilled]) -> Sheet:
    keys = ["players", "number", "list", "rule", "field"]
    sheet = Sheet("guide_rules", _("the wins that are lost without each rule"), keys)
    for each in guides:
        for field, name in _field_names().items():
            for place, (rule, lost) in enumerate(zip(each.guide, each.worth[field], strict=True)):
                sheet.add([each.players, place + 1, rule.kind, str(rule), field], lost)
                sheet.show((players_name(each.players), number(place + 1), name), lost, share=True)
    return sheet


def _guide_section(guides: Sequence[Distilled]) -> Section:
    said = _(
        "A guide of {rules} wins {greedy} of its games among greedy players, and {trained} among "
        "good players."
    )
    sizes = [len(each.guide) for each in guides]
    counted = ngettext("{count} rule", "{count} rules", max(sizes)).format(count=span(sizes))
    wins = {field: _spanned([each.wins[field] for each in guides]) for field in FIELDS}
    how = _(
        "The rules were suggested by what the judges do, and kept if they won more. The greedy "
        "player takes the highest card that it can, and never plans. A rule's worth is the wins "
        "in 100 that are lost when it alone is left out, so two rules that stand in for each "
        "other both look small. Another search would find other rules, about as strong."
    )
    return Section(
        "guide",
        _("How do good players play?"),
        said.format(rules=counted, **wins),
        [how],
        sheets=[_worth_sheet(guides)],
    )


def _depth_answer(guides: Sequence[Distilled]) -> str:
    without = [x.best_short.wins for x in guides if not x.has_trick]
    none = _(
        "None was found. Against good players, the best {few} or fewer win {wins} of the games."
    ).format(few=_rules(RULES_OF_A_TRICK), wins=_spanned(without))

    def told(found: Distilled) -> str:
        if found.best_short.wins.mean is None:
            return not_judged(cut_short_sentence())
        said = _("Yes: a player needs just {rules} to play much as good players do.")
        return said.format(rules=_rules(len(found.best_short.guide))) if found.has_trick else none

    return " ".join(by_players({each.players: told(each) for each in guides}))


def _depth_plot(found: Distilled) -> Plot:
    names, par = _field_names(), 1 / found.players
    looks = looks_for(names.values())
    series = {
        looks[name]: np.array([tuple(each.wins) for each in found.depth[field]], float)
        for field, name in names.items()
    }
    sizes = range(len(found.depth[GREEDY]))
    fair = Look(fair_share(found.players).label, INK, "", (0, (3, 2)), "")
    series[fair] = np.full((len(sizes), 3), par)
    chart = lines(sizes, series, _("Rules in the guide"), (0, 1), share=True)
    wins = [each.wins.mean or 0 for each in found.depth[GREEDY]]
    most = next(n for n, each in enumerate(wins) if each - wins[0] >= 0.9 * (max(wins) - wins[0]))
    finding = _("Among greedy players, nine tenths of the gain come with {rules}.")
    heading = _("{players}: the guide's wins").format(players=players_name(found.players))
    return Plot(f"depth_{found.players}", heading, finding.format(rules=_rules(most)), chart)


def _depth_section(guides: Sequence[Distilled]) -> Section:
    title = _("wins of the best guide found with each number of rules")
    sheet = Sheet("depth", title, ["players", "rules", "field"])
    for each in guides:
        for field, name in _field_names().items():
            for guide, wins in each.depth[field]:
                sheet.add([each.players, len(guide), field], wins)
                sheet.show((players_name(each.players), _rules(len(guide)), name), wins, share=True)
    note = _(
        "A trick is {rules} or fewer that win at least {share} of a fair share among good players, "
        "or that nearly always take a good player's action and win at least {near} of it. "
        "In a deep game each rule adds a little, and good players stay far ahead. Each point is "
        "the best guide of its size that was found: a better one may exist."
    ).format(rules=_rules(RULES_OF_A_TRICK), share=percent(HOLDS_ITS_OWN), near=percent(KEEPS_UP))
    files = [_trick_file(each) for each in guides if each.has_trick]
    where = (
        [_("The trick is a policy file too: {files}.").format(files=listed(files))] if files else []
    )
    return Section(
        "depth",
        _("Is there a trick that always wins?"),
        _depth_answer(guides),
        [note, *where],
        [Panels([_depth_plot(each) for each in guides])],
        [sheet],
    )


def guide_sections(guides: Sequence[Distilled]) -> list[Section]:
    return [_depth_section(guides), _guide_section(guides)]
