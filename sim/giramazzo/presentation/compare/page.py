"""A comparison's page."""

from collections.abc import Mapping

from giramazzo.presentation.compare import scorecard, sentences
from giramazzo.presentation.compare.plots import moved_plot, seats_plot
from giramazzo.presentation.compare.rule_changes import changes_sentence
from giramazzo.presentation.compare.tables import tables_section
from giramazzo.presentation.pages.assumptions import assumed_section
from giramazzo.presentation.pages.page import Facts, Page, Panels, Section, WordedFinding
from giramazzo.presentation.plots.style import Look
from giramazzo.presentation.text.effects import effect_label, effect_row, rest_sentences
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.new_rules import rules_title
from giramazzo.presentation.text.panel import line_up_looks
from giramazzo.studies.common.effects import Effect
from giramazzo.studies.compare.paired_comparison import CompareResults
from giramazzo.translation import _


def _variant_section(found: CompareResults, variant: int, looks: Mapping[str, Look]) -> Section:
    counts, facts = found.plan.player_counts, []
    for compared in found.witnesses:
        players, moves = compared.matchup.players, compared.moves[variant]
        items = [
            (effect_label(each), _before_and_after(each))
            for lead in moves.moved
            for each in (lead, *moves.along_with(lead))
            if each is lead or each.path == ("seat_gap",)
        ]
        rest = [*rest_sentences(moves), *sentences.disputes_sentences(found, variant, players)]
        title = _("What moved with {players}").format(players=players_name(players))
        facts.append(Facts(title, items + [("", line) for line in rest]))
    most = max(
        estimate.high or 0.5
        for compared in found.witnesses
        for measured in compared.measurements
        for path, estimate in measured.estimates.items()
        if path[0] == "win_by_seat"
    )
    panels = [
        Panels([moved_plot(found, variant, n, looks) for n in counts], _("The largest changes")),
        Panels(
            [seats_plot(found, each, variant, most) for each in found.witnesses], _("Wins by seat")
        ),
    ]
    answer, notes = changes_sentence(found, variant), sentences.seats_and_length(found, variant)
    # Whole rules take too long to say, and the answer is repeated in the page's contents.
    if sentences.lone_rules_use(found, variant):
        answer, notes = " ".join(notes), [answer]
    return Section(
        f"variant-{variant + 1}",
        _("What does “{variant}” do?").format(
            variant=sentences.version_name(found, found.variants[variant].name)
        ),
        answer,
        notes,
        panels,
        facts=facts,
    )


def _before_and_after(effect: Effect) -> str:
    _label, before, after, change = effect_row(effect)
    return f"{before} → {after}: {change}"


def comparison_page(found: CompareResults, command: str | None) -> Page:
    plan, looks, findings, sections = found.plan, line_up_looks(found.plan), [], []
    if found.goals:
        sections.append(scorecard.scorecard_section(found, looks))
        headline, details = scorecard.winners_sentence(found), scorecard.tally_sentences(found)
        findings.append(WordedFinding("goals", plan.player_counts, headline, details, "goals"))
    for place in range(len(found.variants)):
        sections.append(section := _variant_section(found, place, looks))
        headline = sentences.variant_heading(found, place)
        details = sentences.seats_and_length(found, place) + sentences.lone_rules_use(found, place)
        findings.append(WordedFinding("variant", plan.player_counts, headline, details, section.id))
    games = sentences.games_sentence(found)
    return Page(
        title=_("Was my change an improvement?"),
        subject=rules_title(plan.rules),
        summary=sentences.summary_of(found),
        cautions=sentences.cautions_of(found),
        findings=findings,
        sections=[*sections, tables_section(found), assumed_section(plan, command, [games])],
    )
