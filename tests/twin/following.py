"""The twin following the trace of a game, and checking every moment of it.

A trace is a list of dicts, one for each `table.note` of the rules, with the `table.state()` after
it under "state". Further keys of a moment are ignored.
"""

from twin.game import play_game
from twin.pinned import NO_OPENING, Greedy
from twin.table import PILE_NAMES, VALUES, Table, counted

KINDS_WITH_A_LAP = ("turn", "opening", "raise", "sale", "free_card")
PLACES = ("draw", "hand", "discards", "set_aside")


def follow(rules, players, trace, policies=None):
    """Replay `trace`, raising AssertionError at the first moment that breaks the rules.

    A seat whose entry in `policies` is "greedy" must also decide exactly as greedy does.
    """
    driver = Following(trace, policies)
    result = play_game(Table(rules, players, driver))
    if driver.position < len(trace):
        driver.fail("the trace goes on after the end")
    return result


class Following:
    """A driver that reads luck and decisions from the next moment of a trace."""

    def __init__(self, trace, policies):
        self.trace = trace
        self.position = 0
        self.greedy_seats = [seat for seat, name in enumerate(policies or ()) if name == "greedy"]

    def fail(self, problem):
        lines = [f"moment {self.position}: {problem}"]
        if self.position < len(self.trace):
            lines.append(f"the moment: {self.trace[self.position]}")
        if self.position > 0:
            lines.append(f"the one before: {self.trace[self.position - 1]}")
        raise AssertionError("\n".join(lines))

    def due(self, *kinds, player=None):
        """The next moment, which must be of a kind, and for the player, that the rules call for."""
        wanted = " or ".join(kinds) + (f" for seat {player.seat}" if player else "")
        if self.position == len(self.trace):
            self.fail(f"the trace stops where the rules call for {wanted}")
        moment = self.trace[self.position]
        if moment["kind"] not in kinds or (player and moment["seat"] != player.seat):
            self.fail(f"the rules call for {wanted}")
        return moment

    def check_greedy(self, player, decided, greedy):
        if player.seat in self.greedy_seats and decided != greedy:
            self.fail(f"greedy decides {greedy}, not {decided}")

    # Luck

    def top_card(self, player):
        # Any card that the hand still lacks will do: a pile is either drawn to the bottom or is
        # the last that the hand draws on, so the order cannot matter.
        hand = self.due("deal", "turn")["state"]["seats"][player.seat]["hand"]
        for card, count in zip(VALUES, hand, strict=True):
            if player.hand.count(card) < count and card in player.draw:
                return card
        self.fail(
            f"seat {player.seat} cannot draw the hand {hand}: with {counted(player.hand)} drawn, "
            f"the next card comes from {counted(player.draw)}"
        )

    def top_event(self, events_to_come):
        event = self.due("event")["event"]
        if event not in events_to_come:
            self.fail(f"{event} is not among the events to come, {sorted(set(events_to_come))}")
        return event

    # Decisions

    def move(self, player, legal):
        move = self.due("turn", player=player)["move"]
        if move not in legal:
            self.fail(f"{move} is not legal; these are: {sorted(legal)}")
        self.check_greedy(player, move, Greedy().move(player, legal))
        return move

    def takes_free_card(self, player, card):
        taken = bool(self.due("free_card", player=player)["taken"])
        self.check_greedy(player, taken, Greedy().takes_free_card(player, card))
        return taken

    def opening(self, player, piles, bids, may_pass):
        moment = self.due("opening", player=player)
        card, bid = opening = (moment["card"], moment["bid"]) if moment["card"] else NO_OPENING
        if not card and not may_pass:
            self.fail(f"seat {player.seat} has no gold and must open")
        if card and (card not in piles or bid not in bids):
            self.fail(f"an opening names one of {piles} and bids {bids[0]} to {bids[-1]}")
        self.check_greedy(player, opening, Greedy().opening(player, piles, bids, may_pass))
        return opening

    def raise_by(self, player, card, bid):
        by = self.due("raise", player=player)["by"]
        if by not in range(player.gold - bid + 1):
            self.fail(f"with {player.gold} gold, a bid of {bid} cannot be raised by {by}")
        self.check_greedy(player, by, Greedy().raise_by(player, card, bid))
        return by

    # Comparing

    def note(self, table, moment):
        kind = moment["kind"]
        traced = self.due(kind)
        expected = {**moment, "state": table.state()}
        for key in meaningless_keys(moment):
            del expected[key]
        problems = list(
            differences({key: traced[key] for key in expected if key in traced}, expected)
        )
        if not problems:
            # The two agree, but both might lose a card in the same way.
            problems = list(leaks(traced["state"], table.rules))
        if problems:
            self.fail("; ".join(problems))
        self.position += 1


def meaningless_keys(moment):
    if moment["kind"] not in KINDS_WITH_A_LAP:
        yield "lap"
    if moment["kind"] == "set_up":
        yield "round"
    if moment["kind"] == "opening" and not moment["card"]:
        yield "bid"


def differences(traced, expected, path=()):
    """A sentence for each place where the two differ."""
    if traced == expected:
        return
    name = ".".join(map(str, path))
    if isinstance(traced, dict) and isinstance(expected, dict):
        for key in {**expected, **traced}:
            pair = traced.get(key, "missing"), expected.get(key, "nothing")
            yield from differences(*pair, (*path, key))
    elif isinstance(traced, list) and isinstance(expected, list) and len(traced) == len(expected):
        for index, pair in enumerate(zip(traced, expected, strict=True)):
            yield from differences(*pair, (*path, index))
    elif isinstance(traced, set) and isinstance(expected, set):
        yield f"{name} lacks {sorted(expected - traced)} and adds {sorted(traced - expected)}"
    else:
        yield f"{name} is {traced!r}, but the rules give {expected!r}"


def leaks(state, rules):
    """A sentence for each kind of card or token that no longer adds up to the box."""
    seats = state["seats"]
    piles = [state["supply"]] + [seat[place] for seat in seats for place in PLACES]
    for card, name in PILE_NAMES.items():
        total = sum(pile[card - 1] for pile in piles)
        if total != rules["cards"][name]:
            yield f"there are {total} {name}, and the box has {rules['cards'][name]}"
    gold = [seat["gold"] for seat in seats]
    points = [seat["points"] for seat in seats]
    if rules["readings"]["gold_bank"] == "limited":
        gold.append(state["bank"])
        if sum(gold) != rules["tokens"]["gold"]:
            yield f"there is {sum(gold)} gold, and the box has {rules['tokens']['gold']}"
    if rules["readings"]["point_bank"] == "limited" and sum(points) > rules["tokens"]["points"]:
        yield f"there are {sum(points)} points, and the box has {rules['tokens']['points']}"
    if min(gold + points) < 0:
        yield "somebody is in debt"
