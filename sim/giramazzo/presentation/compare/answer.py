"""A comparison's short answer."""

from collections.abc import Iterator

from giramazzo.presentation.compare import sentences
from giramazzo.presentation.compare.rule_changes import changes_sentence
from giramazzo.presentation.compare.scorecard import scorecard_blocks
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.presentation.text.effects import moves_blocks
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.pace import pace_sentence
from giramazzo.presentation.text.phrases import trust_blocks
from giramazzo.studies.compare.paired_comparison import CompareResults
from giramazzo.translation import _


def _variant_blocks(found: CompareResults, variant: int) -> Iterator[Block]:
    yield Line(sentences.variant_heading(found, variant), "heading")
    changes, effect = changes_sentence(found, variant), sentences.seats_and_length(found, variant)
    use = sentences.lone_rules_use(found, variant)
    yield from map(Line, [*effect, changes, *use] if use else [changes, *effect])
    # The more variants, the less of each, so that the answer stays short.
    most = 6 if len(found.variants) == 1 else 3
    for compared in found.witnesses:
        players, moves = compared.matchup.players, compared.moves[variant]
        disputes = sentences.disputes_sentences(found, variant, players)
        if disputes or not moves.identical:
            title = _("What moved with {players}").format(players=players_name(players))
            yield from moves_blocks(moves, title, most)
            yield from map(Line, disputes)


def _shows_minutes(found: CompareResults) -> bool:
    moved = (e.path for each in found.witnesses for moves in each.moves for e in moves.moved)
    return ("minutes",) in (*moved, *(goal.figure for goal in found.goals))


def answer_blocks(found: CompareResults) -> Iterator[Block]:
    yield Line(sentences.summary_of(found))
    for variant in range(len(found.variants)):
        yield from _variant_blocks(found, variant)
    if found.goals:
        yield from scorecard_blocks(found)
    yield from trust_blocks(sentences.cautions_of(found))
    if _shows_minutes(found):
        yield Line(pace_sentence(found.plan.pace))
    if not found.goals:
        yield Line(_("To score the versions on what you want, add a goal: --goal rounds=8..10"))
