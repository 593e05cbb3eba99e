"""The rows of rounds and auctions, against each game's trace."""

import numpy as np
import pytest

import giramazzo as gm
from games import EXAMPLES
from giramazzo.kernel.batch_runner import schedule_of
from giramazzo.kernel.rulebook import NO_EVENT
from giramazzo.policy.line_up import line_up
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.runner.trace_game import trace_game
from giramazzo.stats.round_and_auction_rows import PILES, TAXES, logs
from twin.table import EVENTS

OTHER_READINGS = {
    "readings.penalty_tiers": "cumulative",
    "readings.short_payment": "nothing",
    "readings.free_card": "every_lap",
    "readings.gold_bank": "unlimited",
    "tokens.gold": 20,
    "setup.extra_points.seat2": 4,
}
NEW_RULES = EXAMPLES | {
    "play.scoring_order": "rewards_first",
    "new_scoring.cash": {
        "counts": "cards",
        "at": [2],
        "gold": [-1],
        "points": [3],
        "when": "game_end",
    },
}


def scored(settings, seat, sheet, before):
    """One player's columns, where `before` is that player as the scoring began."""
    row = {"seat": seat + 1}
    new = [group.name for group in settings.new_scoring]
    for group in new:
        row |= {f"{group}_{x}": 0 for x in ("held", "tier", "gold_change", "points_change")}
    for group, line in sheet.items():
        ladder = getattr(settings.scoring, group, None)
        row |= {f"{group}_held": line["held"], f"{group}_tier": line["tier"]}
        for coin in (coin for taxed, coin in TAXES if taxed == group):
            dues = getattr(ladder, f"pay_{coin}")[: line["tier"]]
            dues = dues if settings.readings.penalty_tiers == "cumulative" else dues[-1:]
            row[f"{group}_tax_{coin}_due"] = sum(dues)
            row[f"{group}_tax_{coin}_paid"] = before[coin] - line[coin]
        if group in PILES:
            row[f"{group}_reward"] = line["points"] - before["points"]
        if group in new:
            row |= {f"{group}_{x}_change": line[x] - before[x] for x in ("gold", "points")}
        before = line
    return row | {"gold": before["gold"], "points": before["points"]}


def rounds_told(settings, seating, moments):
    earlier = moments[0]["state"]["seats"]
    for place, moment in enumerate(moments):
        if moment["kind"] != "scoring":
            continue
        states = [each["state"] for each in moments[:place] if each["round"] == moment["round"]]
        event, most_gold = (
            states[-1]["event"],
            max(sum(s["gold"] for s in e["seats"]) for e in states),
        )
        table = {f"lowest_{p}": min(e["supply"][k] for e in states) for k, p in enumerate(PILES)}
        table |= {"lowest_bank": settings.tokens.gold - most_gold, "round": moment["round"]}
        events = [*EVENTS, *(each.name for each in settings.new_events)]
        table["event"] = events.index(event) if event else NO_EVENT
        for seat, (sheet, before) in enumerate(
            zip(moment["sheets"], states[-1]["seats"], strict=True)
        ):
            own = {"policy": seating[seat], "won": seat in moments[-1]["winners"]}
            own["points_in_play"] = before["points"] - earlier[seat]["points"]
            yield table | own | scored(settings, seat, sheet, before)
        earlier = moment["state"]["seats"]


def sales_told(moments):
    for moment in moments:
        if moment["kind"] == "opening":
            opening = moment
        elif moment["kind"] == "sale":
            seats, buyer = opening["state"]["seats"], moment["seat"]
            yield {
                **{"round": moment["round"], "lap": moment["lap"], "card": moment["card"]},
                **{"opener": opening["seat"] + 1, "opening_bid": opening["bid"]},
                **{"buyer": buyer + 1, "price": moment["bid"], "buyer_gold": seats[buyer]["gold"]},
                "raised": moment["bid"] > opening["bid"],
                "players_ahead": sum(each["points"] > seats[buyer]["points"] for each in seats),
                "players_behind": sum(each["points"] < seats[buyer]["points"] for each in seats),
                "buyer_won": buyer in moments[-1]["winners"],
            }


def rows_of(batches, game):
    return [
        {name: column[row] for name, column in rows.items() if name != "game"}
        for rows in batches
        for row in np.flatnonzero(rows["game"] == game)
    ]


@pytest.mark.parametrize("changes", [{}, OTHER_READINGS, NEW_RULES])
def test_rows_are_what_the_trace_tells(changes):
    scenario = Scenario(gm.Rules().replace(changes), line_up("greedy,random", 3))
    rounds, auctions = zip(*logs(scenario.table(), 5, schedule_of(0, 60, 3, 8)), strict=True)
    sales = 0
    for game in (1, 14, 29, 60):
        with Executor(1) as executor:
            seating, moments = trace_game(executor, scenario, 5, game)
        assert rows_of(rounds, game) == list(rounds_told(scenario.settings, seating, moments))
        sold = [row for row in rows_of(auctions, game) if row["buyer"]]
        assert sold == list(sales_told(moments))
        sales += len(sold)
    assert sales


def test_an_auction_that_nobody_opens_has_its_row():
    # Once only 1s are left to sell, greedy passes.
    rules = gm.Rules().replace({"cards.twos": 10, "cards.threes": 0})
    (log,) = logs(Scenario(rules, line_up("greedy", 2)).table(), 0, schedule_of(0, 200, 1))
    unsold = log.auctions["buyer"] == 0
    assert 0 < unsold.sum() < len(unsold)
    for name in set(log.auctions) - {"game", "round", "lap"}:
        assert not log.auctions[name][unsold].any(), name
