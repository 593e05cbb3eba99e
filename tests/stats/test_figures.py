"""A run's figures are those that follow plainly from the twin's account of its games."""

from statistics import fmean, pstdev

import pytest

import giramazzo as gm
from games import followed, scenario_of, sole_leader

GAMES = 48
# Short games, with every ending and some ties.
SETTINGS = {
    "cards": {"ones": 26, "twos": 10, "threes": 3},
    "play": {"max_rounds": 4, "laps": 2},
    "target": {"two_players": 6, "three_players": 6, "four_players": 6},
    "scoring.twos.at": [2, 3, 4, 5, 6],
    "scoring.gold": {"at": [], "pay_points": []},
}


def means(tree):
    if isinstance(tree, list):
        return [means(each) for each in tree]
    return tree["mean"] if "mean" in tree else {key: means(each) for key, each in tree.items()}


def lead_changes(game):
    sole = [seat for seat in map(sole_leader, game.points_by_round) if seat is not None]
    return sum(sole[k] != sole[k - 1] for k in range(1, len(sole)))


def plain_figures(played, players):
    games, seats = [game for _, game in played], range(players)
    finished = [game for game in games if game.winners]
    rounds = [game.rounds for game in games]

    def share(game, seat):
        return (seat in game.winners) / len(game.winners)

    def by_tier(figure):
        return {
            group: [
                figure([g.thresholds[group][tier:] for g in games]) for tier in range(len(all_))
            ]
            for group, all_ in games[0].thresholds.items()
        }

    wins = [fmean(share(game, seat) for game in finished) for seat in seats]
    halves = [(g, g.points_by_round[g.rounds // 2 - 1]) for g in finished if g.rounds > 1]
    leaders = [(g, sole_leader(points)) for g, points in halves if sole_leader(points) is not None]
    return {
        "rounds": fmean(rounds),
        "rounds_spread": pstdev(rounds),
        "turns": fmean(sum(game.actions.values()) for game in games),
        "minutes": fmean((7 * sum(g.actions.values()) + 30 * g.rounds) / 60 for g in games),
        "margin": fmean(sorted(g.points)[-1] - sorted(g.points)[-2] for g in finished),
        "ties": fmean(len(game.winners) > 1 for game in finished),
        "lead_changes": fmean(map(lead_changes, games)),
        "comebacks": fmean(leader not in game.winners for game, leader in leaders),
        "win_by_seat": wins,
        "seat_gap": max(wins) - min(wins),
        "win_by_policy": {
            name: fmean(
                share(game, seat)
                for names, game in played
                for seat in seats
                if game.winners and names[seat] == name
            )
            for name in played[0][0]
        },
        "points_by_seat": [fmean(game.points[seat] for game in games) for seat in seats],
        "gold_by_seat": [fmean(game.gold[seat] for game in games) for seat in seats],
        "endings": {
            ending: fmean(game.ending == ending for game in games)
            for ending in ("target", "supply", "unfinished")
        },
        "actions": {key: fmean(game.actions[key] for game in games) for key in games[0].actions},
        "events": {key: fmean(game.events[key] for game in games) for key in games[0].events},
        "thresholds": by_tier(lambda upwards: fmean(each[0] for each in upwards)),
        "reached": by_tier(lambda upwards: sum(map(sum, upwards)) / (players * sum(rounds))),
        "reached_in_game": by_tier(lambda upwards: fmean(map(any, upwards))),
    }


def flat(tree, path=""):
    if not isinstance(tree, dict | list):
        return {path: tree}
    parts = tree.items() if isinstance(tree, dict) else enumerate(tree)
    return {
        name: value for key, part in parts for name, value in flat(part, f"{path}.{key}").items()
    }


@pytest.mark.parametrize(
    ("players", "policies"), [(2, "random"), (3, "greedy,random"), (4, "random,random,greedy")]
)
def test_every_figure_follows_from_the_twins_results(players, policies):
    scenario = scenario_of(SETTINGS, players, policies)
    expected = plain_figures([followed(scenario, game, 3) for game in range(GAMES)], players)
    pace = {"seconds_per_turn": 7, "seconds_per_scoring": 30}
    run = gm.run(scenario.rules, players=players, policies=policies, games=GAMES, seed=3, **pace)
    inputs = ("rules", "policies", "timing")
    figures = {
        key: value
        for key, value in run.to_dict().items()
        if isinstance(value, dict | list) and key not in inputs
    }
    assert flat(means(figures)) == pytest.approx(flat(expected), abs=1e-12)


def test_a_figure_that_no_game_informs_is_null():
    run = gm.run(gm.Rules().replace({"play.max_rounds": 1}), games=50).to_dict()
    unknown = {"mean": None, "low": None, "high": None}
    for figure in ("seat_gap", "margin", "ties", "comebacks"):
        assert run[figure] == unknown
    assert run["win_by_seat"] == [unknown] * 4
    assert run["win_by_policy"] == {"trained": unknown}
    assert run["endings"]["unfinished"]["mean"] == 1
