"""A mistake in a TOML policy gets one message with its line, and nothing is passed over."""

import json

import pytest
from hypothesis import given, settings, strategies as st

from giramazzo import InputError
from giramazzo.policy.lookup import find_policy
from giramazzo.policy.toml_rules.rule_tables import LISTS
from giramazzo.policy.toml_rules.vocabulary import COMPARISONS, GIFTS, TURN_ACTIONS, WORDS
from seating import EXAMPLES, outcomes, table_of

EXAMPLE = (EXAMPLES / "twos_first.toml").read_text(encoding="utf-8")


def refusal(folder, text):
    path = folder / "mine.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as refused:
        find_policy(str(path))
    assert str(refused.value).startswith(str(path))
    return str(refused.value).removeprefix(str(path))


@pytest.mark.parametrize(
    ("list_name", "rule", "message"),
    [
        ("turn", "sel a pair", 'Did you mean "sell a pair"? Allowed here: "take a 1", "take a 2"'),
        ("turn", "take a 4", 'Cannot read "take a 4".'),
        ("turn", "", "stops too soon"),
        ("turn", "take a 3 when my gold > 2", 'Allowed here: "if" and a condition'),
        ("turn", "take a 3 if my glod > 2", 'Did you mean "my gold"? Allowed here: a whole number'),
        ("turn", "take a 3 if my gold", "stops too soon. Allowed here: +, -, or a comparison"),
        ("turn", "take a 3 if my gold * 2 > 1", 'Cannot read "* 2 > 1".'),
        ("turn", "take a 3 if 1 < my gold < 5", 'Cannot read "< 5".'),
        ("turn", "take a 3 if (my gold > 1", 'Allowed here: ")"'),
        ("turn", "take a 3 if my gold > 1.5", '"1.5" is not a whole number'),
        ("turn", "take a 3 if my gold > 1000001", "not a whole number from 0 to 1000000"),
        ("turn", "take a 3 if the event is auction + 1 > 1", "where a number is needed"),
        ("turn", "take a 3 if the bid > 1", '"the bid" means nothing under turn'),
        ("turn", "take a 3 if lap < play.lapz", "Did you mean play.laps?"),
        ("turn", "take a 3 if 1 < scoring.twos.at", "as in scoring.twos.at.tier1"),
        ("turn", "take a 3 if 1 < target.two_players", 'Write "the target"'),
        ("turn", "take a 3 if 1 < two_players.cards.twos", "Write cards.twos"),
        ("turn", "take a 3 if readings.gifts is aside", '"readings.gifts is set_aside"'),
        ("turn", "sell a pair if I hold fewer than 7", 'Allowed here: "ones", "twos"'),
        ("turn", "take a 3 if I hold 7", 'Allowed here: "less than"'),
        ("turn", "take a 3 if __import__('os').getpid()", "Cannot read"),
        ("turn", "take a 3 if " + "(" * 9 + "1 < 2" + ")" * 9, "more than 8 deep"),
        ("turn", "take a 3 if " + "not " * 80 + "1 < 2", "more than 300 characters"),
        ("turn", "use", '"sell my hand", "use NAME".'),
        ("turn", "use take_one", "a name that the rulebook has taken"),
        ("turn", "use swap if I use swap", '"I use swap" means nothing under turn'),
        ("turn", "use swap if I hold fewer than 7", 'Allowed here: "ones", "twos"'),
        ("turn", "take a 3 if play.scoring_order > 0", '"play.scoring_order is rewards_first"'),
        ("turn", "take a 3 if actions.take_one is of", 'Did you mean "actions.take_one is off"?'),
        ("turn", "take a 3 if new_actions.swap.takes > 1", "is not a number"),
        ("turn", "take a 3 if new_actions.swap > 1", "is not a number"),
        ("turn", "take a 3 if new_scoring.sets.at.tier1 > 1", "Write the number in its place"),
        ("free_card", "take it if twos in my hand > 1", "means nothing under free_card"),
        ("opening", "bid 2", 'Allowed here: "on a 1"'),
        ("raise", "take a 3", 'Allowed here: "raise by", "raise to", "drop out".'),
    ],
)
def test_a_wrong_rule_is_named_with_its_line(tmp_path, list_name, rule, message):
    text = (
        f'# "quoted" here\n"name" = \'it"s\'\n{list_name} = [ # it\'s\n\n  {json.dumps(rule)},\n]'
    )
    said = refusal(tmp_path, text)
    assert said.startswith(", line 5: ")
    assert message in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ": This policy has no rules."),
        ('\nturns = ["take a 3"]', 'line 2: A policy file has no "turns". Did you mean turn?'),
        ('name = "v2"\n[cards]\ntwos = 3', 'line 2: A policy file has no "cards"'),
        ('\n[[turn]]\ndo = "take a 3"', "line 2: turn must be a list of rules"),
        ("turn = []", "line 1: turn has no rules"),
        ("turn = [3]", "line 1: turn must be a list of rules"),
        ('turn = "take a 3"\nTurn = "take a 2"', "line 2: turn is given twice"),
        ('turn = "take a 3"\nturn = "take a 2"', "line 2: Cannot read"),
        ('turn = [\n"take a 3"\n"take a 2"]', "A comma is missing"),
        ("turn = [\ntake a 3,\n]", "line 2: Cannot read `take a 3,`. Put each rule in quotation"),
        ("turn = [“take a 3”]", "curly"),
        ('give = "keep my twos"', "line 1: give chooses the cards"),
        (
            'turn = ["take a 3",\n"take a 3 if lap = 1"]',
            'line 2: "take a 3 if lap = 1" would never',
        ),
        ('free_card = ["take it",\n"refuse a 1"]', 'line 2: "refuse a 1" would never be used'),
        ('raise = ["drop out",\n"raise by 1"]', 'line 2: "raise by 1" would never be used'),
        (
            'turn = "take a 3"\nlike = "gredy"',
            'line 2: like cannot be "gredy". Did you mean greedy?',
        ),
        ('turn = "take a 3"\nlike = "other.py"', 'like cannot be "other.py"'),
        ('like = "random"\n' + EXAMPLE, "line 1: like would do nothing"),
        ('turn = "take a 3"\nname = ""', "line 2: name must be one line"),
        ('turn = "take a 3"\nname = 3', "line 2: name must be text"),
        ("turn = [\n" + '"take a 3",\n' * 101 + "]", "more than 100 rules"),
        ("#" * 200_000, "larger than a policy file may be"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_file_is_refused(tmp_path, text, message):
    assert message in refusal(tmp_path, text)


def test_the_largest_policy_plays(tmp_path):
    rules = [f"bid 1 on a 3 if {'1+' * 139}1 < {n}" for n in range(100)]
    (tmp_path / "long.toml").write_text("opening = " + json.dumps(rules, indent=0))
    assert sum(outcomes(table_of(str(tmp_path / "long.toml")), 8)["one"]) == 8


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_plays_the_same(tmp_path, encoding):
    path = tmp_path / "MINE.TOML"
    path.write_text(EXAMPLE.replace("take a", "Take\xa0a"), encoding=encoding, newline="\r\n")
    same = outcomes(table_of(str(EXAMPLES / "twos_first.toml")), 20)
    assert outcomes(table_of(str(path)), 20) == same


ACTIONS = {
    "turn": [*TURN_ACTIONS, "use swap"],
    "give": list(GIFTS),
    "free_card": ["take it", "refuse a 1"],
    "opening": ["pass", "bid my gold on a 2"],
    "raise": ["raise to 3", "drop out"],
}
PIECES = st.one_of(
    st.sampled_from([*WORDS, "play.laps", "scoring.twos.at.tier9", "name.x", "I hold", "twos"]),
    st.sampled_from(["the event is x", "not_x events to come", "I use x", "new_events.x.ones"]),
    st.sampled_from([*COMPARISONS, "is", "and", "or", "not", "(", ")", "+", "-", "3", "9" * 12]),
    st.text(max_size=4),
)
CONDITIONS = st.lists(PIECES, max_size=6).map(" ".join)


@st.composite
def texts(draw):
    sort = draw(st.sampled_from(["any", "damaged", "rule", "rule"]))
    if sort == "any":
        return draw(st.text())
    if sort == "damaged":
        at = draw(st.integers(0, len(EXAMPLE)))
        return EXAMPLE[:at] + draw(PIECES) + EXAMPLE[at + draw(st.integers(0, 9)) :]
    name = draw(st.sampled_from(LISTS))
    start = draw(st.sampled_from(["", "my gold > ", "I hold at least "]))
    rule = f"{draw(st.sampled_from(ACTIONS[name]))} if {start}{draw(CONDITIONS)}"
    return 'turn = "take a 2"\n' * (name != "turn") + f"{name} = {json.dumps(rule)}"


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(texts())
def test_any_text_is_a_policy_that_plays_or_is_refused(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.toml"
    path.write_text(text, encoding="utf-8")
    try:
        table = table_of(str(path))
    except InputError as refused:
        assert str(refused).startswith(str(path))
        assert str(refused).isprintable()
    else:
        assert sum(outcomes(table, 2)["one"]) == 2


@pytest.mark.parametrize(
    ("typed", "name"), [(" Nicolo\u0300 ", "Nicolò"), ("👩\u200d🔬 <b>", "👩\u200d🔬 <b>")]
)
def test_a_name_is_kept_as_text(tmp_path, typed, name):
    (tmp_path / "mine.toml").write_text(f'name = "{typed}"\nturn = "take a 3"', encoding="utf-8")
    assert find_policy(str(tmp_path / "mine.toml"))[0] == name
