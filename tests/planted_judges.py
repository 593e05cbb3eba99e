"""Scripted players in the judges' places, so that a test knows what each of them will find."""

from dataclasses import replace

from giramazzo.policy.line_up import contestant
from giramazzo.studies.train import judges
from giramazzo.studies.train.judges import JUDGES, Learnt, judge_behind

# They play alike, but for a few slips.
ALIKE = ("greedy", "greedy+noise=0.002", "greedy+noise=0.004", "greedy+noise=0.006")
# Only the last ever sells its hand, so only its games are touched by the price.
ONE_SELLS = (*(f"{each}+without=sell_hand" for each in ALIKE[:3]), "random")


def plant(monkeypatch, policies, settled=True):
    """Each judge "learns" to play as its policy. Returns a list that gains each call's effort."""
    calls = []

    def taught(player, players):
        if (judge := judge_behind(player, players)) is None:
            return player
        return replace(contestant(policies[JUDGES.index(judge)], players), name=player.name)

    def learnt(_executor, scenarios, effort=judges.Effort.FULL, _starts=()):
        calls.append(effort)
        found = []
        for each in scenarios:
            before = each.line_up.contestants
            table = tuple(taught(player, each.players) for player in before)
            scenario = replace(each, line_up=replace(each.line_up, contestants=table))
            learns = table != before
            found.append(Learnt(scenario, 1000 * learns, settled or not learns))
        return found

    monkeypatch.setattr(judges, "learnt", learnt)
    return calls
