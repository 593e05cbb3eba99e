"""The designer's own rules as settings: adding, changing, removing, and what is refused."""

import pickle
import random

import pytest

from giramazzo.errors import InputError
from giramazzo.settings import (
    Rules,
    changes,
    in_force,
    meaning_of,
    read_rules,
    rulebook_value,
    rules_text,
)
from giramazzo.settings.rules import with_typed
from giramazzo.settings.variants import typed_changes, variants_from
from giramazzo.translation import speaking
from twin.generated_new_rules import generated_new_rules

SWAP = {"title": "Swap", "supply": "one", "takes": "two", "gold": -1}
OWN = Rules().replace(
    {
        "new_actions": {"swap": SWAP},
        "new_events.leader_pays": {"cards": 3, "who": "most_points", "points": -2},
        "new_scoring.sets": {"counts": "sets", "at": [1], "points": [1], "pays": "each"},
    }
)
TITLES = [
    "=1+1",
    "-2",
    "oro",
    "off",
    "1/2",
    '"a" b',
    "a, cards.twos=3 x=",
    "{0} <b> $_",
    "a;=b.csv",
]


def games(rules):
    """What each number of players meets."""
    found = [in_force(rules, n).model_dump(exclude={"name"}) for n in (2, 3, 4)]
    for players, each in enumerate(found, start=2):
        for key in ("extra_gold", "extra_points"):
            each["setup"][key] = each["setup"][key][:players]
    return found


def actions(rules):
    return [{x["name"]: x["gold"] for x in each["new_actions"]} for each in games(rules)]


def generated(seed):
    """With titles, and with some rules taken from one number of players or given to it."""
    rng = random.Random(seed)
    rules = Rules().replace(generated_new_rules(rng))
    for table in ("new_actions", "new_events", "new_scoring"):
        for name in rules.to_dict().get(table, ()):
            own = f"{rng.choice(['two', 'three', 'four'])}_players.{table}.{name}"
            title = rng.choice(TITLES)
            options = [{own: "off"}, {f"{own}.title": title}, {f"{table}.{name}.title": title}]
            rules = rules.replace(rng.choice(options))
    return rules


def test_a_rule_is_its_keys_and_the_defaults():
    assert (OWN["new_actions.swap.gold"], OWN["new_actions.swap.right"]) == (-1, "none")
    assert (OWN["new_actions.swap"], OWN["new_actions.other"]) == ("on", "off")
    assert (OWN["new_scoring.sets.gold"], OWN["new_scoring.sets.gold.tier1"]) == ((), 0)
    assert OWN.replace({"new_actions.swap.right": "none"}) == OWN
    assert "new_actions" not in Rules().to_dict()
    assert (rulebook_value("new_actions.swap.gold"), rulebook_value("cards.twos")) == (None, 35)
    assert "minus sign" in meaning_of("new_actions.swap.gold")
    with pytest.raises(InputError, match=r"no new_actions\.swop\. Did you mean new_actions\.swap"):
        OWN["new_actions.swop.gold"]


def test_rules_are_in_the_order_of_their_names_character_codes():
    rules = Rules().replace({f"new_actions.{name}.gold": 1 for name in ("aa", "a_", "a1", "a")})
    assert list(actions(rules)[0]) == ["a", "a1", "a_", "aa"]


def test_a_number_of_players_merges_key_by_key_or_has_a_rule_of_its_own():
    rules = with_typed(
        OWN, "two_players.new_actions.swap.gold=-2 four_players.new_actions.a.gold=+3"
    )
    assert actions(rules) == [{"swap": -2}, {"swap": -1}, {"a": 3, "swap": -1}]
    assert rules["two_players.new_actions.swap.takes"] == "two"
    with pytest.raises(InputError, match="only for another number of players"):
        rules["new_actions.a.gold"]


def test_off_removes_a_rule_with_its_overrides_or_from_one_number_of_players():
    dearer = OWN.replace({"two_players.new_actions.swap.gold": -2})
    assert actions(dearer.replace({"new_actions": {"swap": "off"}})) == [{}, {}, {}]
    without = dearer.replace({"two_players.new_actions.swap": "off"})
    assert actions(without) == [{}, {"swap": -1}, {"swap": -1}]
    assert without.replace({"two_players.new_actions.swap": "on"}) == OWN


def test_in_a_file_off_wins_wherever_it_stands(tmp_path):
    path = tmp_path / "less.toml"
    path.write_text('[new_actions]\nswap = "off"\n[two_players.new_actions.swap]\ngold = -2')
    [variant] = variants_from(path, OWN)
    assert changes(variant.rules, OWN) == {"name": "less", "new_actions.swap": "off"}


def test_a_later_file_is_warned_of_only_for_what_the_earlier_one_said(tmp_path, capsys):
    texts = ["new_actions.a.gold = 1", "new_actions.a.points = 1", 'new_actions.a = "off"']
    for path, text in zip(paths := [tmp_path / f"{x}.toml" for x in "abc"], texts, strict=True):
        path.write_text(text)
    read_rules(paths[:2], ())
    assert capsys.readouterr().err == ""
    assert read_rules(paths[::2], ()) == Rules()
    assert "changed: new_actions.a (" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["oro", "sets", "uno", "cards", "title", "new_events", "tier1"])
def test_a_name_is_never_translated(tmp_path, name):
    typed = f"due_giocatori.nuove_azioni.{name}.prende=uno nuovi_eventi.{name}.uno=-1"
    who = "più carte da 1"
    rules = read_rules((), [typed, f"nuovi_eventi.{name}.carte=2 nuovi_eventi.{name}.chi={who}"])
    [action], [event] = in_force(rules, 2).new_actions, in_force(rules, 2).new_events
    assert (action.name, action.takes) == (name, "one")
    assert (event.name, event.ones, event.who) == (name, -1, "most_ones")
    rules.save(path := tmp_path / "regole.csv", lang="it")
    assert f"nuovi_eventi.{name}.chi,piu_carte_da_1," in path.read_text(encoding="utf-8")
    assert Rules.load(path) == rules
    assert variants_from({"new_events": rules.to_dict()["new_events"]}, rules)[0].rules == rules


@pytest.mark.parametrize("title", TITLES)
def test_a_title_stays_text(tmp_path, title):
    rules = OWN.replace({"new_actions.swap.title": title})
    assert variants_from(typed_changes(rules, OWN), OWN)[0].rules == rules
    assert variants_from({"new_actions.swap.title": title}, OWN)[0].rules == rules
    assert "<b>" not in rules._repr_html_()
    for suffix in (".toml", ".xlsx", ".csv"):
        rules.save(path := tmp_path / f"a{suffix}", lang="it")
        assert Rules.load(path) == rules
    assert not any(f"titolo,{mark}" in path.read_text(encoding="utf-8") for mark in "=-")


def test_a_typed_title_ends_where_a_setting_begins():
    rules = with_typed(OWN, "new_actions.swap.title=Two, if x=1 cards.twos=30 name=B")
    assert (rules["new_actions.swap.title"], rules["cards.twos"]) == ("Two, if x=1", 30)
    assert rules.name == "B"


@pytest.mark.parametrize("seed", range(12))
def test_generated_rules_survive_every_form(tmp_path, capsys, seed):
    rules, lang = generated(seed), ("en", "it")[seed % 2]
    assert Rules().replace(rules.to_dict()) == pickle.loads(pickle.dumps(rules)) == rules
    assert eval(repr(rules)) == rules
    for suffix in (".toml", ".csv", ".xlsx")[: 3 if seed < 4 else 2]:
        rules.save(path := tmp_path / f"a{suffix}", lang=lang)
        assert Rules.load(path) == rules
    lines = (tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines()
    random.Random(seed).shuffle(lines)
    (path := tmp_path / "sorted.csv").write_text("\n".join(lines), encoding="utf-8")
    assert Rules.load(path) == rules
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("seed", range(20))
def test_changes_add_alter_and_remove_rules(seed):
    rules = generated(seed)
    for base in (
        Rules(),
        generated(seed + 1),
        Rules().replace(generated_new_rules(random.Random(seed))),
    ):
        assert games(base.replace(changes(rules, base))) == games(rules)
        if typed := typed_changes(base, rules):
            assert games(with_typed(rules, typed)) == games(base)
    assert changes(rules, rules) == {}


def test_the_examples_in_a_written_file_can_be_uncommented(tmp_path):
    text = rules_text(Rules())
    examples = text[text.index("# [new_actions") :].partition("\n\n")[0]
    (path := tmp_path / "a.toml").write_text(examples.replace("#", ""))
    assert Rules.load(path) == OWN.replace({"new_actions.swap.title": ""})


FIVE = " ".join(f"two_players.new_actions.a{n}.gold=1" for n in range(4))
REFUSALS = {
    "new_actions.swap.golds=1": 'swap has no key "golds". Did you mean gold? Its keys are title,',
    "new_actions.swap.takes=any": 'takes cannot be "any". Choose none, one, two or three.',
    "new_actions.swap.takes=2": "In its place write two, for a card of value 2. Choose none,",
    "new_scoring.sets.counts=3": "In its place write threes,",
    "new_scoring.sets.points=0,5": "Amounts are whole numbers, and a comma separates tiers.",
    "new_scoring.sets.at=1,2": "A tier that pays no points takes a 0 there.",
    "new_scoring.sets.gold.tier3=1": "A tier that pays no gold takes a 0 there.",
    "new_actions.swop=off": "swop. So it cannot be removed. Did you mean new_actions.swap?",
    "new_events.leader_pays.who=most_point": "Did you mean most_points?",
    "actions.take_one=false": "Choose on or off.",
    "new_actions.swap=3": "swap is a whole rule",
    "new_actions=swap": "such as new_actions.bonus.gold",
    "new_events.a.gold=1": "a lacks its key cards. Add new_events.a.cards, which takes a whole",
    "new_scoring.a.at=1": "new_scoring.a.counts, which takes ones, twos, threes, cards, sets,",
    "new_scoring.sets.at=[]": "new_scoring.sets lacks its key at",
    "new_actions.a.title=A": "new_actions.a does nothing",
    "two_players.new_events.leader_pays.points=0": "two_players.new_events.leader_pays does noth",
    "new_scoring.sets.points=0": "sets does nothing. Give it a value that has an effect, in gold",
    "new_actions.pass.gold=1": "new_actions.pass has a name that the rulebook has taken",
    "new_events.blank.cards=1": "Choose any name but free_one,",
    "new_scoring.deck.at=1": "Choose any name but gold, points, deck, twos and threes.",
    "new_actions.Più-oro.gold=1": "Did you mean piu_oro? A name is 1 to 24 small letters",
    "new_actions.2x.gold=1": '"2x" cannot be the name of a rule in new_actions.',
    f"new_actions.{'a' * 25}.gold=1": "A name is 1 to 24",
    "new_scoring.sets.gold=1,2": "new_scoring.sets.at has 1 and new_scoring.sets.gold has 2",
    "new_scoring.sets.at=2,1": "tier 2 (1) is not above tier 1 (2)",
    "new_scoring.sets.at=0": "pays is each, which needs exactly one tier, of 1 or more",
    "new_scoring.sets.at=1,2 new_scoring.sets.points=1,2": "needs exactly one tier",
    "new_scoring.sets.at=1,2,3,4,5,6,7,8,9": "8 at most",
    "new_actions.swap.left=any new_actions.swap.right=one": "swap gives three cards",
    "new_actions.swap.gold=-10001": "It takes a whole number from -10000 to 10000.",
    f"new_actions.swap.gold=-{'9' * 30}": "from -10000 to 10000.",
    "new_actions.swap.gold=-1.000": "thousands or a fraction",
    "new_events.leader_pays.ones=7": "ones is 7. It takes a whole number from -6 to 6.",
    "new_scoring.sets.at=-1": "at.tier1 is -1. It takes a whole number from 0 to 10000.",
    f"new_actions.swap.title={'a' * 101}": "text of up to 100",
    FIVE: "two_players.new_actions has 5 rules, and the most is 4: a0, a1, a2, a3, swap.",
    " ".join(f"new_events.a{n}.cards=1 new_events.a{n}.gold=1" for n in range(8)): "the most is 8",
    "new_events.swap=off": "have no new_events.swap.",
    "two_players.new_actions.a=off": "So it cannot be removed. Their new rules are",
    "new_actions.a=on": "To add it, give its keys.",
}


@pytest.mark.parametrize(("typed", "words"), REFUSALS.items(), ids=lambda text: text[:40])
def test_bad_input_gets_one_message(typed, words):
    with pytest.raises(InputError) as refusal:
        with_typed(OWN, typed)
    assert words in str(refusal.value)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("typed", ["[0,5]", "0, 5", "0,5,1", "0,5 new_scoring.sets.points=[1,2]"])
def test_a_plain_list_is_not_taken_for_a_decimal(typed):
    with pytest.raises(InputError, match=r"one number for each tier\.$"):
        with_typed(OWN, f"new_scoring.sets.points={typed}")


@pytest.mark.parametrize(("key", "table"), [("last_round", "play"), ("ultimo_round", "gioco")])
def test_a_setting_under_a_rules_heading_is_quoted_as_typed_and_sent_home(tmp_path, key, table):
    (path := tmp_path / "a.toml").write_text(f"[new_actions.a]\ngold = 1\n{key} = 8")
    with (
        speaking("it"),
        pytest.raises(InputError, match=rf'"{key}"\. .*{table}\.{key}.*\[{table}]'),
    ):
        Rules.load(path)


def test_a_slip_in_a_name_is_warned_of_wherever_it_is_typed(tmp_path, capsys):
    OWN.save(path := tmp_path / "a.toml")
    read_rules([path], ["new_actions.swop.gold=-2"])
    variants_from("new_actions.swop.gold=-2 new_actions.swop.points=1", OWN)
    OWN.replace({"two_players.new_actions.swop.gold": -2})
    warning = "new_actions.swop is added as another rule, beside new_actions.swap."
    assert capsys.readouterr().err.count(warning) == 3


@pytest.mark.parametrize(
    "typed", ["swap.gold=1", "work.gold=1", "swap2.gold=1", "swop.gold=1 new_actions.swap=off"]
)
def test_a_name_that_is_meant_brings_no_warning(capsys, typed):
    with_typed(OWN, f"new_actions.{typed}")
    assert capsys.readouterr().err == ""


def test_an_italian_message_has_italian_keys_and_values():
    with speaking("it"), pytest.raises(InputError, match=r"nuove_azioni\.gold\.prende .*uno, due"):
        OWN.replace({"new_actions.gold.takes": "four"})


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("[new_actions.a]", 1),
        ('[new_actions.a]\ngold = 1\ntakes = "four"\npoints = 1', 3),
        ('[new_actions.a]\ntitle = "A"\n[cards]\ntwos = 30', 2),
        ('[new_scoring.a]\ncounts = "gold"\nat = [1]\ngold = [1, 2]\nwho = "everyone"', 4),
    ],
)
def test_a_message_about_a_file_has_the_line(tmp_path, text, line):
    (path := tmp_path / "a.toml").write_text(text)
    with pytest.raises(InputError, match=rf"a\.toml, line {line}: .*new_\w+\.a"):
        Rules.load(path)
