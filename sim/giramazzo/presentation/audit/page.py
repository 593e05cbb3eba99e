"""An audit's short answer, and its page."""

from collections import defaultdict
from collections.abc import Iterator

from giramazzo.invocation import our_command
from giramazzo.presentation.audit import plots_and_tables, sentences
from giramazzo.presentation.pages.assumptions import assumed_section
from giramazzo.presentation.pages.page import Facts, Page, Panels, Section, WordedFinding
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.new_rules import rules_title
from giramazzo.presentation.text.phrases import cut_short_caution, last_round_hint, left_out_caution
from giramazzo.studies.audit.nudges import Kind
from giramazzo.studies.audit.screening import CHECK_GAMES, FRESH_GAMES, PICKS, AuditResults
from giramazzo.studies.audit.sensitivity import Sensitivity
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.panel.line_ups import has_panel
from giramazzo.translation import _, number


def _summary(audit: AuditResults) -> str:
    return _("From {games} simulated games with {players}, changing {count} settings.").format(
        games=number(audit.games),
        players=players_name(audit.plan.player_counts),
        count=number(len(audit.sensitivities)),
    )


def _cautions(audit: AuditResults) -> list[str]:
    cautions = [
        sentences.checks_sentence(audit),
        *sentences.learning_sentences(audit),
        _(
            "Settings were changed one at a time. Before you adopt a change, try it with "
            "“{command}”."
        ).format(command=our_command("compare")),
    ]
    if sentences.is_cut_short(audit):
        cautions.append(cut_short_caution())
        cautions += last_round_hint(each.scenario.settings for each in audit.plan.witnesses)
    return cautions + left_out_caution(audit.plan)


def audit_blocks(audit: AuditResults, saved: bool) -> Iterator[Block]:
    yield Line(_("Which unclear rules, and which numbers, matter?"), "heading")
    yield from (Line(_summary(audit)), Line(_("In short"), "subheading"))
    yield from (Line(sentences.ranking_sentence(audit, kind)) for kind in Kind)
    yield Line(sentences.improvement_sentence(audit))
    yield from (Line(each, "detail") for each in sentences.improvement_details(audit))
    yield Line(sentences.idle_sentence(audit))
    yield from (Line(each, "detail") for each in sentences.idle_details(audit))
    tables = [plots_and_tables.ranking_table(audit, kind) for kind in Kind]
    yield from (table for table in tables if table.rows)
    yield Line(_("How to read it"), "subheading")
    if any(table.rows for table in tables) or not sentences.is_cut_short(audit):
        yield Line(" ".join([sentences.unit_sentence(), *sentences.marks_sentences(audit)]))
        yield Line(sentences.improvement_test_sentence())
    yield from map(Line, _cautions(audit))
    yield Line(sentences.impossible_sentence(audit))
    if not saved:
        yield Line(_("With --out, a page gives every setting, disagreement and impossible nudge."))


def _told(audit: AuditResults, entry: Sensitivity) -> tuple[str, str]:
    nudge = entry.move.trial.nudge
    text = _("{meaning} {move}. Effect: {size}").format(
        meaning=sentences.meaning(audit, nudge),
        move=sentences.move_text(entry.move),
        size=plots_and_tables.size_text(entry),
    )
    return sentences.nudge_text(nudge), text


def _findings(audit: AuditResults) -> Iterator[WordedFinding]:
    counts = audit.plan.player_counts
    for kind in Kind:
        top = sentences.named(audit, kind) or sentences.named(audit, kind, Verdict.DEPENDS)
        details = [" – ".join(_told(audit, each)) for each in top]
        headline = sentences.ranking_sentence(audit, kind)
        yield WordedFinding(f"{kind.value}s", counts, headline, details, "ranking")
    better = sentences.improvement_sentence(audit)
    yield WordedFinding(
        "better", counts, better, list(sentences.improvement_details(audit)), "better"
    )


def _impossible(audit: AuditResults) -> Facts:
    counts = defaultdict(list)
    for nudge, why in audit.impossible.items():
        counts[sentences.nudge_text(nudge), why].append(nudge.players)
    items = [(f"{text} ({players_name(each)})", why) for (text, why), each in counts.items()]
    return Facts(sentences.impossible_sentence(audit), items, folded=True)


def _sections(audit: AuditResults) -> Iterator[Section]:
    told = (
        Facts(
            plots_and_tables.kind_title(kind),
            [_told(audit, each) for each in sentences.picks(audit, kind)],
        )
        for kind in Kind
    )
    yield Section(
        "ranking",
        _("Which settings matter most?"),
        " ".join(sentences.ranking_sentence(audit, kind) for kind in Kind),
        [" ".join([sentences.unit_sentence(), *sentences.marks_sentences(audit)])],
        [Panels(plots_and_tables.ranking_plots(audit))],
        [plots_and_tables.ranking_sheet(audit), plots_and_tables.nudges_sheet(audit)],
        [each for each in (*told, _impossible(audit)) if each.items],
    )
    helps = [("", each) for each in sentences.improvement_details(audit)]
    yield Section(
        "better",
        _("Would another reading improve the game?"),
        sentences.improvement_sentence(audit),
        [sentences.improvement_test_sentence()],
        facts=[Facts(_("Readings that lessen a flaw"), helps)] if helps else [],
    )
    yield Section(
        "idle",
        _("Which settings do nothing?"),
        " ".join([sentences.idle_sentence(audit), *sentences.idle_details(audit)]),
        [_("A larger change than these nudges may still matter.")],
    )
    disputes = [
        (entry.shown, " ".join([_witnessed(entry), *map(sentences.dispute_text, entry.disputes)]))
        for entry in audit.sensitivities
        if entry.disputes
    ]
    yield Section(
        "checks",
        _("Do other players agree?"),
        sentences.checks_sentence(audit),
        [_("They played the settings in the plots, and those that did nothing.")],
        facts=[Facts(_("Where they disagree"), disputes)] if disputes else [],
    )


def _witnessed(entry: Sensitivity) -> str:
    if entry.does_nothing:
        return _("With {line_up}, nothing changes.").format(line_up=entry.move.trial.line_up)
    claimed = {(move.trial.nudge, move.effect.path) for move in entry.disputes}
    helped = [move for move in entry.helps if (move.trial.nudge, move.effect.path) in claimed]
    return " ".join(dict.fromkeys(map(sentences.dispute_text, [entry.move, *helped])))


def audit_page(audit: AuditResults, command: str | None) -> Page:
    plan = audit.plan
    games = _(
        "Each nudge played {first} games, on the same luck as the unchanged rules. Every reading, "
        "and the top {picks} numbers and tiers, then played {fresh} fresh games, and {checks} with "
        "each other line-up."
    ).format(
        first=number(plan.games),
        picks=number(PICKS),
        fresh=number(FRESH_GAMES * plan.games),
        checks=number(CHECK_GAMES * plan.games),
    )
    if has_panel(plan.matchups[0].scenario):
        games += " " + _(
            "The first games were {first}'s, and the four judges shared the fresh ones. What they "
            "learnt in full, each of them played for up to {fresh} games."
        ).format(first=plan.line_ups[0], fresh=number(FRESH_GAMES * plan.games))
    return Page(
        title=_("Which unclear rules, and which numbers, matter?"),
        subject=rules_title(plan.rules),
        summary=_summary(audit),
        cautions=_cautions(audit),
        findings=list(_findings(audit)),
        sections=[*_sections(audit), assumed_section(plan, command, [games])],
    )
