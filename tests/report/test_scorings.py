"""The watched sample, against traces, the kernel's own tallies and plain arithmetic."""

import numpy as np
import pytest

import giramazzo as gm
from giramazzo.kernel.rulebook import GROUPS
from giramazzo.kernel.table import schedule_of
from giramazzo.policy.line_up import line_up
from giramazzo.runner.crew import Crew
from giramazzo.runner.measuring import measure
from giramazzo.runner.tracing import trace_game
from giramazzo.runner.version import Version
from giramazzo.stats.distributions import Distribution
from giramazzo.stats.intervals import Estimate, of_share
from giramazzo.stats.logs import round_rows
from giramazzo.studies.scorings import watch_scorings
from giramazzo.studies.verdicts import Verdict, judge


@pytest.fixture
def version():
    return Version(gm.Rules(), line_up("greedy,random", 3))


def test_rows_are_what_the_trace_tells(version):
    batches = list(round_rows(version.table(), 5, schedule_of(0, 60, 3, batch_size=8)))
    rows = {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
    for game in (1, 29, 60):
        with Crew(1) as crew:
            seating, moments = trace_game(crew, version, 5, game)
        told = [
            (
                *(game, moment["round"], seat + 1, seating[seat]),
                *(sheet[group][what] for group in GROUPS for what in ("held", "tier")),
                *(moment["state"]["seats"][seat][what] for what in ("gold", "points")),
            )
            for moment in moments
            if moment["kind"] == "scoring"
            for seat, sheet in enumerate(moment["sheets"])
        ]
        assert (
            list(zip(*(each[rows["game"] == game] for each in rows.values()), strict=True)) == told
        )


def test_distributions_agree_with_the_kernels_tallies(version):
    with Crew(2) as crew:
        scorings = watch_scorings(crew, version, 2500, 1)
        figures = measure(crew, [version], 2500, 1)[0].estimates
    assert scorings.rounds.mean().mean == pytest.approx(figures["rounds",].mean)
    for group in GROUPS:
        ladder = list(getattr(version.settings.scoring, group).at)
        for tier, found in enumerate(scorings.held(group).at_least(ladder).values()):
            assert found.mean == pytest.approx(figures["reached", group, tier].mean)
            games = scorings.first_round(group, tier).games
            assert games / 2500 == pytest.approx(figures["reached_in_game", group, tier].mean)


def test_a_tier_that_everyone_starts_on_is_first_reached_in_round_one():
    rules = gm.Rules().replace({"scoring.deck.at.tier1": 6})
    with Crew(1) as crew:
        scorings = watch_scorings(crew, Version(rules, line_up("random", 2)), 300, 0)
    assert scorings.first_round("deck", 0).counts == {1: 300}


def test_intervals_take_the_game_as_their_unit():
    luck = np.random.default_rng(0)
    sizes = luck.integers(1, 12, 400)
    games = np.repeat(np.arange(400), sizes)
    values = np.repeat(luck.integers(0, 6, 400), sizes) + luck.integers(0, 3, len(games))
    merged = Distribution()
    for part in (games < 150, games >= 150):
        merged.add(Distribution.of(values[part], games[part]))
    for hits, found in ((values == 4, merged.exactly()[4]), (values >= 4, merged.at_least([4])[4])):
        misses = np.bincount(games, hits) - hits.mean() * sizes
        variance = (misses**2).sum() / len(games) ** 2 * 400 / 399
        assert found == pytest.approx(of_share(hits.mean(), variance, 399, 400))
    assert merged.quantile(0.5) == np.quantile(values, 0.5, method="inverted_cdf")


@pytest.mark.parametrize(
    ("difference", "games", "comparisons", "verdict"),
    [
        ((2, 1.5, 2.5), 1000, 1, Verdict.MATTERS),
        ((-2, -2.5, -1.5), 1000, 1, Verdict.MATTERS),
        ((0.5, 0.4, 0.6), 1000, 1, Verdict.TOO_SMALL),
        ((2, -1, 5), 1000, 1, Verdict.TOO_CLOSE),
        ((2, 0.1, 3.9), 1000, 1, Verdict.MATTERS),
        ((2, 0.1, 3.9), 1000, 20, Verdict.TOO_CLOSE),
        ((2, 2, 2), 3, 1, Verdict.TOO_CLOSE),
        ((), 1000, 1, Verdict.TOO_CLOSE),
    ],
)
def test_a_difference_matters_when_real_and_large(difference, games, comparisons, verdict):
    assert judge(Estimate(*difference), 1, games, comparisons) is verdict
