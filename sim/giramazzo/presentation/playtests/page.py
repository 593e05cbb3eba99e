"""The page of `playtests`, from its parts, and its short answer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from giramazzo.presentation.pages.assumptions import seed_sentence
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Facts, Page, Section
from giramazzo.presentation.playtests.agreement import (
    agreement_section,
    level_section,
    limits_section,
)
from giramazzo.presentation.playtests.games import (
    ShownGame,
    figure_names,
    games_section,
    games_sheet,
    shown_games,
)
from giramazzo.presentation.playtests.pace import more_to_time, pace_section
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.presentation.text.command_line import command_line, typed_path
from giramazzo.presentation.text.names import listed, players_name
from giramazzo.presentation.text.new_rules import rules_title
from giramazzo.presentation.text.phrases import trust_blocks
from giramazzo.settings import Rules
from giramazzo.settings.playtest_log.reader import Log
from giramazzo.settings.rules import fingerprint
from giramazzo.studies.playtests.comparison import Comparison
from giramazzo.studies.playtests.simulation import Sample
from giramazzo.studies.playtests.timing import Timing
from giramazzo.translation import _, ngettext, number


@dataclass(frozen=True)
class PlaytestsPage(Page):
    template: ClassVar[str] = "playtests.html"
    games: Sequence[ShownGame]

    @property
    def figure_names(self) -> dict[str, str]:
        return figure_names()

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        """The games have a table of their own on the page."""
        others = {x.name: x for section in self.sections for x in section.sheets if x.rows}
        return {"games": games_sheet(self.games), **others}


def empty_log_page(log: Path) -> Page:
    return Page(_("Do real games agree?"), log.name, "", [], [], [])


def _cautions(log: Log, found: Comparison) -> list[str]:
    said = [_("A few real games can show a large difference, but never that there is none.")]
    tables = found.tables.values()
    if not all(each.has_learnt for each in tables):
        said.append(_("The judges did not learn each version first, so they may play it badly."))
    if not all(each.is_settled for each in tables):
        said.append(_("The judges were still learning a version when they had to stop."))
    if found.unmatched:
        sentence = _(
            "The judges do not finish most games of the version in these rows, so they are not "
            "compared: {rows}."
        )
        said.append(sentence.format(rows=listed([str(each.row) for each in found.unmatched])))
    return [*said, *log.unread]


def _method_section(log: Log, sample: Sample, command: str) -> Section:
    counts = Counter((each.version, each.rules) for each in log.games)
    sentence = _("{title}, with the fingerprint {fingerprint}. Games: {games}.")
    versions = [
        (
            typed or _("No version"),
            sentence.format(title=rules_title(x), fingerprint=fingerprint(x), games=number(games)),
        )
        for (typed, x), games in counts.items()
    ]
    answer = _(
        "For each version and number of players, {games} games by each of the four judges, and by "
        "careless, greedy and random players. Only those that finished are counted."
    ).format(games=number(sample.games))
    seed = seed_sentence(sample.seed)
    facts = [
        Facts(_("The versions"), versions),
        Facts(_("To make this page again"), [], code=command),
    ]
    return Section("method", _("What was simulated?"), answer, [seed], facts=facts)


def playtests_page(
    log: Log, found: Comparison, timing: Timing, sample: Sample, command: str
) -> PlaytestsPage:
    games, counts = shown_games(found), sorted({each.players for each in log.games})
    summary = ngettext(
        "{count} game in the log, with {players}.",
        "{count} games in the log, with {players}.",
        len(games),
    )
    in_force = next((each.rules for each in log.games if not each.version), Rules())
    use = command_line("report", in_force, [("playtests", typed_path(log.path))])
    return PlaytestsPage(
        title=_("Do real games agree?"),
        subject=log.path.name,
        summary=summary.format(count=number(len(games)), players=players_name(counts)),
        cautions=_cautions(log, found),
        findings=[],
        games=games,
        sections=[
            agreement_section(found),
            games_section(games),
            level_section(found),
            pace_section(timing, use),
            limits_section(found, more_to_time(timing)),
            _method_section(log, sample, command),
        ],
    )


def playtests_blocks(page: PlaytestsPage) -> Iterator[Block]:
    yield from (Line(page.subject, "heading"), Line(page.summary))
    for section in page.sections[:-1]:
        yield from (Line(section.question, "subheading"), Line(section.answer))
        for facts in section.facts:
            yield from (Line(f"{facts.title}:"), Line(facts.code, "command"))
    yield from trust_blocks(page.cautions)
