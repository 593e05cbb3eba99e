"""Every choice that `random` has is as likely as any other, in each of its four decisions."""

from collections import Counter, defaultdict

import pytest
from scipy import stats

from games import rows_of, scenario_of
from giramazzo.kernel.batch_runner import array
from giramazzo.kernel.move_masks import MOVES
from giramazzo.kernel.piles import count


def turn(legal):
    return [move for move in MOVES if move & legal]


def openings(gold, *stocked, all_gold, must_bid):
    bids = [gold] if all_gold or not gold else range(1, gold + 1)
    choices = [4 * bid + card for card in (1, 2, 3) if stocked[card - 1] for bid in bids]
    return choices if must_bid and not gold else [0, *choices]


def situation(kind, games):
    """The columns that decide which choices there were."""
    question, lot = games.question, games.lot
    return {
        "turn": [question.legal],
        "free_card": [games.event],
        "opening": [lot.speaker_gold, *(count(lot.supply, card) > 0 for card in (1, 2, 3))],
        "raise": [lot.speaker_gold - (lot.bid - question.answer)],
    }[kind]


@pytest.mark.parametrize(
    ("decision", "strict"),
    [*((each, False) for each in ("turn", "free_card", "opening", "raise")), ("opening", True)],
)
def test_random_chooses_evenly(decision, strict):
    settings = {"cards": {"ones": 28, "twos": 25, "threes": 8}, "play.max_rounds": 8}
    if strict:
        settings["readings"] = {"opening_bid": "all_gold", "broke_opener": "must_bid"}
    scenario, chosen = scenario_of(settings), defaultdict(Counter)

    def watcher(kind, games):
        asked = array(games.question.speaker) != 0
        if kind in ("opening", "raise"):
            asked[games.lots :] = False
        columns = [games.question.answer, *situation(kind, games)]
        for answer, *key in zip(*(array(each)[asked].tolist() for each in columns), strict=True):
            chosen[tuple(key)][answer] += 1

    table = scenario.table()
    table.watch([decision], watcher)
    rows_of(scenario, 3000 if decision == "turn" else 10_000, table=table)
    choices_in = {
        "turn": turn,
        "free_card": lambda event: [0, 1],
        "opening": lambda *key: openings(*key, all_gold=strict, must_bid=strict),
        "raise": lambda room: range(room + 1),
    }[decision]
    statistic = freedom = 0
    for key, answers in chosen.items():
        choices = choices_in(*key)
        assert set(answers) <= set(choices)
        if answers.total() >= 10 * len(choices):
            statistic += stats.chisquare([answers[choice] for choice in choices]).statistic
            freedom += len(choices) - 1
    assert freedom >= 3
    assert stats.chi2.sf(statistic, freedom) > 1e-3
