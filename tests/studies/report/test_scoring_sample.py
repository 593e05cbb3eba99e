"""The watched sample, against the kernel's own tallies and plain arithmetic."""

import numpy as np
import pytest

import giramazzo as gm
from giramazzo.kernel.batch_runner import Muting
from giramazzo.policy.line_up import line_up
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.intervals import Estimate, of_share
from giramazzo.stats.tallies import Tally
from giramazzo.studies.common.verdicts import Verdict, judge
from giramazzo.studies.report.experiments.event_catch_up import catching_up
from giramazzo.studies.report.scoring_sample import sources_of, watch_scorings
from twin.scoring import GROUPS


@pytest.fixture
def scenario():
    return Scenario(gm.Rules(), line_up("greedy,random", 3))


def test_distributions_agree_with_the_kernels_tallies(scenario):
    with Executor(2) as executor:
        scorings = watch_scorings(executor, scenario, 2500, 1)
        figures = measure(executor, [scenario], 2500, 1)[0].estimates
    assert scorings.rounds.mean().mean == pytest.approx(figures["rounds",].mean)
    for group in GROUPS:
        ladder = list(getattr(scenario.settings.scoring, group).at)
        for tier, found in enumerate(scorings.held(group).at_least(ladder).values()):
            assert found.mean == pytest.approx(figures["reached", group, tier].mean)
            games = scorings.first_round(group, tier).games
            assert games / 2500 == pytest.approx(figures["reached_in_game", group, tier].mean)


def test_the_sources_of_points_add_up_to_the_final_scores(scenario):
    with Executor(2) as executor:
        tally = watch_scorings(executor, scenario, 1500, 1).tally
        figures = measure(executor, [scenario], 1500, 1)[0].estimates
    total = sum(
        tally.signed("points", source, "all").mean for source in sources_of(RULEBOOK_CATALOGUE)
    )
    assert total == pytest.approx(sum(figures["points_by_seat", s].mean for s in range(3)) / 3)
    winners, losers = (tally.share("reached", "points", 2, who) for who in ("winners", "losers"))
    assert winners.low > losers.high
    by_seat = [tally.share("reached", "twos", 0, seat).mean for seat in range(3)]
    assert sum(by_seat) / 3 == pytest.approx(figures["reached", "twos", 0].mean)
    standings = ("leader", "between", "last", "level")
    assert sum(tally.share("buyer", each).mean for each in standings) == pytest.approx(1)


def test_the_sample_does_not_depend_on_the_threads(scenario):
    with Executor(1) as one, Executor(3) as three:
        assert watch_scorings(one, scenario, 900, 2) == watch_scorings(three, scenario, 900, 2)


def test_a_cards_help_to_the_leader_is_what_muting_it_takes_from_that_seat():
    # Seat 2 always leads before round 2, whose card is always the same.
    others = ("free_one", "free_two", "gain_gold", "pay_gold", "no_pass", "auction")
    changes = {f"events.{kind}": 0 for kind in others} | {"setup.extra_points.seat2": 8}
    rules, players = gm.Rules().replace(changes), line_up("random", 2)
    with Executor(2) as executor:
        found = catching_up(executor, Scenario(rules, players), 1500, 3, length=1)
        both = [Scenario(rules, players), Scenario(rules, players, Muting(round=2))]
        lost = measure(executor, both, 1500, 3)[1].differences["win_by_seat", 1]
    assert lost.mean != 0
    expected = -lost.mean, -lost.high, -lost.low
    assert found.gain("free_three", "leader") == pytest.approx(expected, rel=0.01)
    assert found.gain("free_three", "last").mean == pytest.approx(lost.mean)
    assert found.gain("auction", "leader") == Estimate()


def test_a_tally_is_a_ratio_over_games_and_stays_exact_for_large_amounts():
    luck = np.random.default_rng(1)
    below = luck.integers(1, 9, 300)
    above, tally = luck.binomial(below, luck.random(300)), Tally()
    for part in (slice(100), slice(100, None)):
        tally.count(("small",), above[part], below[part])
        tally.count(("large",), above[part] * 10**9, below[part] * 10**9)
    share = above.sum() / below.sum()
    variance = ((above - share * below) ** 2).sum() / below.sum() ** 2 * 300 / 299
    assert tally.share("small") == pytest.approx(of_share(share, variance, 299, 300))
    assert tally.share("large") == tally.share("small")


def test_a_tier_that_everyone_starts_on_is_first_reached_in_round_one():
    rules = gm.Rules().replace({"scoring.deck.at.tier1": 6})
    with Executor(1) as executor:
        scorings = watch_scorings(executor, Scenario(rules, line_up("random", 2)), 300, 0)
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
