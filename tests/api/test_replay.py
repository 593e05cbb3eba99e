"""A replay's words are checked by following them, as a reader with real cards would."""

import random
import re
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import giramazzo as gm
from games import generated_version, scenario_of, trace_of
from giramazzo.policy import Policy
from giramazzo.presentation.narration import narrate
from twin.generated_new_rules import generated_new_rules

CARDS = r"(?:a \d|\d cards of value \d|, | and )+"


def cards_in(text):
    found = re.findall(r"(?:a|(\d) cards of value) (\d)", text)
    return {card: int(count or 1) for count, card in found}


def with_new_rules(number):
    rules = generated_new_rules(random.Random(number))
    return scenario_of(rules, 2 + number % 3, "random,greedy" if number % 4 else "random")


def story(scenario, game=0):
    names, trace = trace_of(scenario, game)
    return [line.text for line in narrate(scenario.settings, names, trace)], trace


class Reader:
    """Knows no rule: moves cards, gold and points only as the sentences say."""

    def __init__(self):
        self.decks, self.gold, self.points, self.hands = {}, Counter(), Counter(), {}
        self.scored, self.seat, self.unseen = [], None, set()
        self.boxes = set()

    def pay(self, seat, amounts, sign=-1):
        for amount, what in re.findall(r"(\d+) (gold|point)", amounts):
            (self.gold if what == "gold" else self.points)[seat] += sign * int(amount)

    def turn(self, seat, hand, text):
        assert hand == self.hands[seat]
        text = re.sub(r"two (\d)s to", r"a \1 and a \1 to", text)
        text = re.sub(r"gives (a \d) and (a \d) to (Seat \d)", r"\1 to \3, \2 to \3", text)
        for card, to in re.findall(r"a (\d) to (Seat \d|the supply)", text):
            self.decks[seat][card] -= 1
            self.decks.get(to, Counter())[card] += 1
        if "returns it all" in text:
            self.decks[seat].subtract(hand.split("-"))
        self.decks[seat].update(re.findall(r"takes a (\d)", text))
        self.pay(seat, "".join(re.findall(r"pays \d+ gold", text)))
        self.pay(seat, "".join(re.findall(r"earns \d+ gold", text)), 1)

    def auction(self, seat, text):
        if "opens for" in text:
            self.unseen = set(self.decks) - {seat}
            self.high = seat
        elif "raises to" in text:
            self.unseen = self.unseen - {seat} | {self.high}
            self.high = seat
        elif re.search("drops out|cannot raise", text):
            self.unseen.remove(seat)
        elif found := re.search(r"buys the (\d) for (\d+ gold)", text):
            assert (seat, self.unseen) == (self.high, set())
            self.decks[seat][found[1]] += 1
            self.pay(seat, found[2])

    def read(self, text):
        text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
        seat = next(iter(re.findall(r"Seat \d", text)), None)
        self.follow(seat, re.sub("“.*”", "", text))
        if found := re.search(r"and has (\d+) (gold|point)s?\.$", text):
            assert (self.gold if found[2] == "gold" else self.points)[seat] == int(found[1]), text
        if found := re.search(r"The supply has (\d+) cards? .*?(?:bank (\d+) gold)?\.$", text):
            cards = int(found[1]) + sum(deck.total() for deck in self.decks.values())
            self.boxes.add((cards, found[2] and int(found[2]) + self.gold.total()))

    def follow(self, seat, text):
        if text.startswith("When this event"):
            return
        if found := re.search(rf"(?:returns|spare only) ({CARDS})(?: to the|\.)", text):
            self.decks[seat].subtract(cards_in(found[1]))
        elif found := re.search(rf"(?:\d takes|has only) ({CARDS})(?: from the|\.)", text):
            self.decks[seat].update(cards_in(found[1]))
        elif found := re.search("starts with (.*)", text):
            self.decks[seat] = Counter()
            self.pay(seat, found[1], 1)
        elif text.startswith("Each deck has"):
            cards = {card: int(count) for card, count in re.findall(r"(\d)s: (\d+)", text)}
            self.decks = {seat: Counter(cards) for seat in self.decks}
        elif text.startswith("Each deck moves"):
            self.passed = dict(self.decks)
        elif found := re.search(r"gets the deck of (Seat \d)", text):
            self.decks[seat] = self.passed[found[1]]
        elif found := re.search(r"(?:draws|new hand is) ([\d-]+)", text):
            self.hands[seat or self.seat] = found[1]
        elif found := re.search(r"holds ([\d-]+)", text):
            self.seat = seat
            self.turn(seat, found[1], text)
        elif found := re.search(r"takes a free (\d)", text):
            self.decks[seat][found[1]] += 1
        elif found := re.search(r"goes from (\d+) points? to (\d+)", text):
            self.points[seat] += int(found[2]) - int(found[1])
        elif re.match(r"Seat \d has \d+ gold", text):
            self.seat = seat
        elif found := re.search(r".*(?:takes|earns|box has only) (\d+ (?:gold|point))", text):
            self.pay(seat or self.seat, found[1], 1)
        elif found := re.search(r".*(?:pays|costs) (\d+ \w+(?: and \d+ \w+)?)", text):
            self.pay(seat or self.seat, found[1])
        elif re.match(r"Round \d|Seat 1 \(", text):
            self.scored.append(
                [
                    (tuple(deck[card] for card in "123"), self.gold[seat], self.points[seat])
                    for seat, deck in self.decks.items()
                ]
            )
        else:
            self.auction(seat, text)


@pytest.mark.parametrize(
    "scenario",
    [
        *(pytest.param(lambda n=n: generated_version(n), id=f"rules {n}") for n in range(60)),
        *(pytest.param(lambda n=n: scenario_of(players=n), id=f"{n} players") for n in (2, 3, 4)),
        *(pytest.param(lambda n=n: with_new_rules(n), id=f"new rules {n}") for n in range(150)),
    ],
)
def test_following_the_words_gives_the_table_of_the_trace(scenario):
    lines, trace = story(scenario())
    reader = Reader()
    for line in lines:
        reader.read(line)
    assert reader.scored == [
        [(seat["draw"], seat["gold"], seat["points"]) for seat in moment["state"]["seats"]]
        for moment in trace
        if moment["kind"] in ("set_up", "scoring")
    ]
    assert len(reader.boxes) == 1
    turns = [(a, b) for a, b in pairwise(trace) if b["kind"] == "turn"]
    reshuffles = sum(
        sum(after["state"]["seats"][after["seat"]]["discards"]) == 0
        and sum(before["state"]["seats"][after["seat"]]["draw"])
        < sum(before["state"]["seats"][after["seat"]]["hand"])
        for before, after in turns
    )
    assert sum("the discards are shuffled" in line for line in lines) == reshuffles


@pytest.mark.parametrize("game", [2, 7, 600])
def test_replay_k_is_game_k_of_a_run(game):
    options = {"players": 3, "policies": "greedy,random", "seed": 11}
    told = gm.replay(game=game, **options).to_dict()
    upto, before = (gm.run(games=games, **options) for games in (game, game - 1))

    def last(figure):
        return getattr(upto, figure)["mean"] * game - getattr(before, figure)["mean"] * (game - 1)

    assert last("rounds") == pytest.approx(told["rounds"])
    assert list(last("points_by_seat")) == pytest.approx(told["points_by_seat"], abs=1e-6)
    assert list(last("gold_by_seat")) == pytest.approx(told["gold_by_seat"], abs=1e-6)
    assert [seat for seat, won in last("win_by_seat").items() if won > 0.01] == told["winners"]
    assert last("endings").idxmax() == told["ending"]
    assert last("win_by_policy").idxmax() == told["policy_by_seat"][told["winners"][0] - 1]


def test_the_ending_names_the_tie_break_that_decided():
    scenario, seen = scenario_of({"target.two_players": 0, "play.laps": 1}, 2), set()
    for game in range(60):
        lines, trace = story(scenario, game)
        one, other = trace[-1]["state"]["seats"]
        if one["points"] != other["points"]:
            expected = "wins with"
        elif one["gold"] != other["gold"]:
            expected = "more gold"
        else:
            expected = "more 3s" if one["draw"][2] != other["draw"][2] else "share the win"
        assert expected in lines[-1]
        assert re.findall(r"Seat (\d)", lines[-1]) == [str(s + 1) for s in trace[-1]["winners"]]
        seen.add(expected)
        if len(seen) == 3:
            break
    free_threes = {"target.two_players": 0, "actions.three_cost": 0, "setup.threes": 1}
    scenario = scenario_of(free_threes | {"actions.sell_pair_gold": 0, "tokens.gold": 12}, 2)
    assert any("more 3s" in story(scenario, game)[0][-1] for game in range(30))
    assert seen >= {"more gold", "share the win"}


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"play.max_rounds": 1}, "stopped unfinished after round 1, and nobody wins"),
        ({"cards.twos": 0, "cards.threes": 0}, "the supply has no 2s and no 3s"),
        ({"cards.threes": 0, "readings.supply_end": "either_pile"}, "the supply has no 3s"),
        ({"cards.twos": 1}, "last 2: Seat 1 earns 1 point, and has 1 point"),
        (
            {"setup.ones": 10, "setup.gold": 9},
            "costs 1 gold and 1 point. The player is short, and pays 1 gold and 0",
        ),
        (
            {"setup.extra_points": [6] * 4, "setup.gold": 30, "tokens.gold": 200}
            | {"readings.penalty_tiers": "cumulative", "readings.short_payment": "nothing"}
            | {"scoring.gold.at": [1, 2, 3]},
            "cost 9 points in all. Each is paid on its own, lowest first, and a payment that "
            "cannot be made in full is skipped. So the player pays 4 points.",
        ),
        ({"play.pass_every": 0}, "Everyone keeps their deck"),
        ({"play.last_round": 2}, "ends after round 2, which the rules make the last"),
        ({"play.scoring_order": "rewards_first"}, "the rewards come before the taxes"),
        ({"actions.two_cost": 1, "actions.take_three": "off"}, "pays 1 gold, and takes a 2"),
        ({"new_events.back": {"cards": 50, "decks": "left"}}, "one seat to the left"),
        (
            {"new_events.tax": {"title": "{0}", "cards": 50, "who": "most_gold", "gold": -1}},
            "The event card is “{0}”.",
        ),
        ({"new_events.a": {"cards": 50, "who": "most_gold", "gold": -1}}, "has the most gold."),
        ({"new_events.a": {"cards": 50, "ones": 2, "twos": 1}}, "2 cards of value 1 and a 2 from"),
        (
            {"new_scoring.a": {"counts": "ones", "who": "fewest_points", "at": [0], "gold": [1]}},
            "ties for the fewest points.",
        ),
        (
            {"new_scoring.a": {"counts": "cards", "at": [3], "gold": [1], "pays": "each"}},
            "The rule applies for every 3 cards, so 3 times.",
        ),
    ],
)
def test_what_is_said(settings, says):
    assert any(says in line for line in story(scenario_of(settings, policies="greedy"))[0])


def test_a_replay_as_text_and_html():
    told = gm.replay(policies=Policy(like="greedy", name="<b>{seat}"))
    page = ElementTree.fromstring(told._repr_html_())
    assert [part.text for part in page][2:] == [line["text"] for line in told.to_dict()["lines"]]
    assert "played by <b>{seat}" in str(told)
    assert max(map(len, str(told).splitlines())) <= 80
