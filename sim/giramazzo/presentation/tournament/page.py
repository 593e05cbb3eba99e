"""A tournament's short answer, and its page."""

from collections.abc import Iterator, Sequence

from giramazzo.invocation import our_command
from giramazzo.presentation.pages.assumptions import assumed_section
from giramazzo.presentation.pages.page import Page, Panels, Section, WordedFinding
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.new_rules import rules_title
from giramazzo.presentation.text.panel import ignorance_cautions
from giramazzo.presentation.text.phrases import by_players, left_out_caution, trust_blocks
from giramazzo.presentation.tournament import plots_and_tables, sentences
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.tournament.round_robin import Standing
from giramazzo.translation import _, number


def _summary(plan: Plan, standings: Sequence[Standing]) -> str:
    return _("From {games} simulated games of {count} policies, with {players}.").format(
        games=number(sum(each.games for each in standings)),
        count=number(len(plan.policies)),
        players=players_name(plan.player_counts),
    )


def _cautions(plan: Plan) -> list[str]:
    cautions = [
        _(
            "Only these policies played. One that beats them all may still lose to a strategy "
            "that nobody has written; “{command}” looks for one."
        ).format(command=our_command("train")),
        sentences.definition_sentence(),
    ]
    if plan.catalogue.has_new_rules:
        cautions += ignorance_cautions(plan.policies, have_learnt=True)
    return cautions + left_out_caution(plan)


def _outcomes(standings: Sequence[Standing]) -> list[str]:
    return by_players({each.players: sentences.outcome_sentence(each.order) for each in standings})


def _mixes(standings: Sequence[Standing]) -> list[str]:
    return by_players({each.players: sentences.mix_sentence(each.mix) for each in standings})


def tournament_blocks(plan: Plan, standings: Sequence[Standing]) -> Iterator[Block]:
    yield from (Line(_("Which strategy beats which?"), "heading"), Line(_summary(plan, standings)))
    yield Line(_("In short"), "subheading")
    yield from map(Line, (*_outcomes(standings), *_mixes(standings)))
    for each in standings:
        yield plots_and_tables.matrix_table(each.order)
        yield from map(Line, sentences.order_details(each.order))
        if each.mix is not None:
            yield Line(
                " ".join([sentences.mix_sentence(each.mix), *sentences.mix_details(each.mix)])
            )
    yield from trust_blocks(_cautions(plan))


def _matrix_section(standings: Sequence[Standing]) -> Section:
    orders = [each.order for each in standings]
    note = _(
        "Each row is one policy, alone among copies of the column's, in every seat in turn. Blue "
        "is more than a fair share of the wins, and orange less. Bold marks where the row beats "
        "the column."
    )
    return Section(
        "matrix",
        _("Is there a strategy that beats all the others?"),
        " ".join(_outcomes(standings)),
        [note],
        [Panels([plots_and_tables.matrix_plot(order) for order in orders])],
        [plots_and_tables.matrix_sheet(orders)],
    )


def _mix_section(standings: Sequence[Standing]) -> Section:
    mixes = [each.mix for each in standings if each.mix is not None]
    note = _(
        "A table has settled when each player picks a policy by these chances before a game, and "
        "nobody would win more by picking otherwise. The bars show what each policy wins against "
        "such opponents, on fresh games. With three or four players there may be other such mixes."
    )
    return Section(
        "mix",
        _("What would a table settle on?"),
        " ".join(_mixes(standings)),
        [note],
        [Panels([plots_and_tables.mix_plot(mix) for mix in mixes])],
        [plots_and_tables.mix_sheet(mixes)],
    )


def _finding(standing: Standing) -> WordedFinding:
    order, mix = standing.order, standing.mix
    settled = " ".join([sentences.mix_sentence(mix), *sentences.mix_details(mix)])
    details = [*sentences.order_details(order), settled]
    (headline,) = _outcomes([standing])
    return WordedFinding(order.outcome.value, [order.players], headline, details, "matrix")


def tournament_page(plan: Plan, standings: Sequence[Standing], command: str | None) -> Page:
    games = _("Each line-up played {games} games, over all its seatings.")
    return Page(
        title=_("Which strategy beats which?"),
        subject=rules_title(plan.rules),
        summary=_summary(plan, standings),
        cautions=_cautions(plan),
        findings=[_finding(each) for each in standings],
        sections=[
            _matrix_section(standings),
            _mix_section(standings),
            assumed_section(
                plan, command, [games.format(games=number(plan.games))], hears_panel=False
            ),
        ],
    )
