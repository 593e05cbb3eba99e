"""A new rule is said back in a sentence, wherever the rules are listed."""

import random
import re

import pytest

from giramazzo import sweep
from giramazzo.cli.rules import rules as rules_command
from giramazzo.settings import Rules, rules_text
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE
from giramazzo.settings.rule_sentences import rule_sentence
from giramazzo.settings.rules import new_rules_of
from giramazzo.translation import speaking
from twin.generated_new_rules import generated_new_rules


def sentences(settings):
    return [each.sentence for each in new_rules_of(Rules().replace(settings))]


@pytest.mark.parametrize(
    ("table", "keys", "english", "italian"),
    [
        (
            "new_actions",
            {"left": "any", "supply": "one", "takes": "two", "gold": 2, "points": -1},
            "As their action, a player may give any card to the neighbour on the left, return a 1 "
            "to the supply, take a 2 from the supply, earn 2 gold and pay 1 point.",
            "Nel suo turno, un giocatore può usare l’azione per "
            "dare una carta qualsiasi al vicino di sinistra, "
            "rimettere un 1 nella riserva, prendere un 2 dalla riserva, guadagnare 2 oro e pagare "
            "1 punto.",
        ),
        (
            "new_events",
            {"cards": 3, "decks": "stay", "who": "fewest_gold", "ones": -2, "threes": 1},
            "When this event comes up (the event deck holds 3 copies of it), "
            "the decks stay where they are, and whoever has "
            "the least gold (ties included) returns two 1s to the supply and takes a 3 from the "
            "supply.",
            "Quando esce questo evento (nel mazzo degli eventi ce ne sono 3 copie), "
            "i mazzi restano dove sono, e chi ha meno oro "
            "(anche a pari merito) rimette due carte da 1 nella riserva e prende un 3 dalla "
            "riserva.",
        ),
        (
            "new_scoring",
            {"counts": "gold", "at": [3], "points": [1], "pays": "each", "when": "game_end"},
            "At the end of the game, each player earns 1 point for every 3 gold that they hold.",
            "Alla fine della partita, ogni giocatore guadagna 1 punto ogni 3 oro che ha.",
        ),
        (
            "new_scoring",
            {"counts": "twos", "at": [3], "gold": [-1], "pays": "each"},
            "At the end of every round, each player pays 1 gold for every 3 cards of value 2 in "
            "their deck.",
            "Alla fine di ogni round, ogni giocatore paga 1 oro ogni 3 carte da 2 del suo mazzo.",
        ),
        (
            "new_scoring",
            {"counts": "threes", "at": [0, 1, 2, 5], "points": [-2, 0, 1, 3]},
            "At the end of every round, each player counts the 3s in their deck, then pays 2 "
            "points for none, earns 1 point for 2 to 4 and 3 points for 5 or more.",
            "Alla fine di ogni round, ogni giocatore conta i 3 del suo mazzo, poi paga 2 punti se "
            "non ne ha, guadagna 1 punto se ne ha da 2 a 4 e 3 punti se ne ha almeno 5.",
        ),
    ],
)
def test_a_rule_in_both_languages(table, keys, english, italian):
    assert sentences({table: {"a": keys}}) == [english]
    with speaking("it"):
        assert sentences({table: {"a": keys}}) == [italian]


@pytest.mark.parametrize("lang", ["en", "it"])
def test_every_sentence_is_whole(lang):
    book = RULEBOOK_CATALOGUE
    with speaking(lang):
        said = [rule_sentence(each) for each in (*book.actions, *book.events, *book.groups)]
        said += [x for n in range(60) for x in sentences(generated_new_rules(random.Random(n)))]
    for sentence in said:
        assert re.fullmatch(r"[A-Z][^{}_]*\w\.", sentence)
        assert not re.search(r"  | [,.]|,,| -\d|\b0 (gold|oro|p[ou])", sentence)
        assert lang == "en" or not re.search(r"\b(the|and|for|gold)\b", sentence)


def test_each_form_of_a_rule_names_its_numbers_of_players():
    said = sentences({"new_actions.a.gold": 1, "three_players.new_actions.a.gold": 2})
    assert said == [
        "Only with 2 or 4 players. As their action, a player may earn 1 gold.",
        "Only with 3 players. As their action, a player may earn 2 gold.",
    ]


def test_the_sentence_stands_wherever_the_rules_are_listed(tmp_path, capsys):
    rules = Rules().replace({"new_actions.a": {"gold": 1, "title": "Work"}})
    sentence = "As their action, a player may earn 1 gold."
    assert f"[new_actions.a]\n# {sentence}\n" in rules_text(rules)
    assert f"Work: {sentence}" in rules._repr_html_()
    rules.save(path := tmp_path / "a.csv")
    assert f'new_actions.a,on,"{sentence}' in path.read_text()
    rules_command([str(path)])
    assert capsys.readouterr().err == f"Work: {sentence}\n"


@pytest.mark.parametrize(
    ("extra", "order"),
    [
        ([], "at the end of every round, first a, then b. "),
        (["new_scoring.a.when=game_end new_scoring.b.when=game_end"], "the game, first a, then b"),
        (["new_scoring.a.when=game_end"], None),
        (["new_scoring.b=off two_players.new_scoring.a.gold=2"], None),
        (
            [
                "two_players.new_scoring.a=off",
                *(f"{n}_players.new_scoring.b=off" for n in ("three", "four")),
            ],
            None,
        ),
    ],
)
def test_the_last_line_gives_the_order_of_groups_that_are_scored_together(capsys, extra, order):
    keys = ("counts=gold", "at=1", "gold=1")
    rules_command(sets=[*(f"new_scoring.{name}.{key}" for name in "ba" for key in keys), *extra])
    last = capsys.readouterr().err.splitlines()[-1]
    assert ("order of their names" in last) == bool(order)
    assert not order or order in last


def test_a_page_lists_the_new_rules_under_their_titles(tmp_path):
    own = {"new_actions.a": {"gold": 1, "title": "<b>{0}"}, "two_players.new_actions.a": "off"}
    options = {"policies": "greedy", "players": 3, "games": 20, "threads": 1}
    sweep(vary="cards.twos=30,31", rules=Rules().replace(own), out=tmp_path / "out", **options)
    page = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assumed = page.partition('id="assumed"')[2]
    assert "The game has 1 new rule." in assumed
    assert "&lt;b&gt;{0}" in assumed
    assert "Only with 3 or 4 players. As their action, a player may earn 1 gold." in assumed
