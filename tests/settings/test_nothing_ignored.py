"""Whatever is typed is used, or refused, or named in a warning."""

import pytest

from giramazzo import InputError, Rules
from giramazzo.api.common.option_checks import games_from
from giramazzo.settings import changes, read_rules
from giramazzo.settings.rules import idle_changes
from giramazzo.settings.variants import base_among, variants_from

FOUR = Rules().replace({"four_players.cards.threes": 20})


@pytest.fixture
def written(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("between", [" ", ", ", ",", ";", "\t"])
def test_one_set_can_hold_several_settings(between):
    rules = read_rules(
        (), [f"name=v2 rivista{between}cards.threes=25{between}setup.extra_gold=0,2"]
    )
    wanted = {"name": "v2 rivista", "cards.threes": 25, "setup.extra_gold": (0, 2, 0, 0)}
    assert changes(rules) == wanted


@pytest.mark.parametrize(
    "name", ["cards.threes=25", "v2/cards.threes=25", "v2 cards.threes+=2", "v2 4_players.cards=3"]
)
def test_a_name_never_swallows_a_setting(name):
    with pytest.raises(InputError):
        read_rules((), [f"name={name}"])
    with pytest.raises(InputError):
        variants_from(f"name={name}", Rules())


def test_a_key_may_still_hold_spaces():
    assert changes(read_rules((), ["play.hand size = 4"])) == {"play.hand_size": 4}


def test_a_key_given_twice_warns_only_if_the_values_differ(capsys):
    read_rules((), ["cards.twos=30", "carte.due=30"])
    assert capsys.readouterr().err == ""
    assert read_rules((), ["cards.twos=30", "carte.due=31"])["cards.twos"] == 31
    assert variants_from("cards.twos=30 cards.twos=31", Rules())[0].rules["cards.twos"] == 31
    assert capsys.readouterr().err.count("31 is used, and not 30") == 2
    Rules().replace({"cards.twos": 30, "carte": {"due": 31}})
    assert "31 is used, and not 30" in capsys.readouterr().err


def test_a_version_with_units_is_not_taken_for_notes(written):
    with pytest.raises(InputError, match=r"row 2, column C: .* not a whole number"):
        variants_from(written("v.csv", "key,A,B\ncards.twos,30,25 cards\n"), Rules())


def test_a_comma_that_could_mark_thousands_is_refused_in_a_list():
    with pytest.raises(InputError, match="thousands"):
        Rules().replace({"setup.extra_points": "0,1,500"})
    assert Rules().replace({"setup.extra_points": "[0,1,500]"})["setup.extra_points"][2] == 500


@pytest.mark.parametrize(("typed", "games"), [("10.000", 10_000), ("1.5k", 1500), ("1.500k", 1500)])
def test_a_point_marks_thousands_in_a_count(typed, games):
    assert games_from(typed, None, 1) == games


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cards.csv", "Count,Name\n25,Three\n30,Two\n"),
        ("cards.csv", "Count,Name,Colour\n25,Three,\n30,Two,\n"),
        ("carte.csv", "Quante;Nome\n25;Tre\n"),
        ("header.csv", "key,value\n"),
        ("unfilled.csv", "key,value,notes\ncards.twos,,later\n"),
        ("empty.toml", ""),
        ("comments.toml", "[cards]\n# twos = 30\n"),
    ],
)
def test_a_file_with_no_setting_is_refused(written, name, text):
    with pytest.raises(InputError, match="holds no setting"):
        Rules.load(written(name, text))
    with pytest.raises(InputError, match="holds no setting"):
        variants_from(written(name, text), Rules())


def test_a_cell_may_hold_a_line_break(written, capsys):
    text = 'key,value,notes\ncards.threes,25,"goes with\ncards.twos, below"\ncards.twos,30,\n'
    assert changes(Rules.load(written("a.csv", text))) == {"cards.twos": 30, "cards.threes": 25}
    assert capsys.readouterr().err == ""


def test_a_whole_setting_inside_a_note_is_pointed_out(written, capsys):
    text = 'key,value,notes\ncards.threes,25,"was\ncards.twos,30"\n'
    assert changes(Rules.load(written("a.csv", text))) == {"cards.threes": 25}
    assert "row 2" in capsys.readouterr().err


def test_an_override_that_hides_a_later_change_is_named_with_its_place(written):
    four = written("four.toml", "[four_players.cards]\nthrees = 20")
    later = written("later.csv", "cards.threes,25")
    for rules in (
        read_rules([four], ["cards.threes=25"]),
        read_rules([four, later], ()),
        Rules.load(four).replace({"cards.threes": 25}),
        variants_from("cards.threes=25", Rules.load(four))[0].rules,
        variants_from(later, Rules.load(four))[0].rules,
    ):
        [said] = idle_changes(rules, [3, 4])
        assert f"four_players.cards.threes=20 ({four}, line 2) overrides it" in said
        assert said.endswith("add four_players.cards.threes=25.")
        assert idle_changes(rules, [2, 3]) == []


@pytest.mark.parametrize(
    "settings",
    [
        {"cards.twos": 25},
        {"cards.threes": 20},
        {"cards.threes": 25, "four_players.cards.threes": 22},
        {"four_players.cards.threes": 22, "cards.threes": 25},
    ],
)
def test_nothing_is_said_where_nothing_is_hidden(settings):
    assert idle_changes(FOUR.replace(settings), [2, 3, 4]) == []


@pytest.mark.parametrize("suffix", [".toml", ".csv"])
def test_a_saved_file_hides_nothing_from_itself(tmp_path, suffix):
    own = {"two_players.setup.extra_gold": [0, 1], "three_players.scoring.twos.at.tier1": 4}
    FOUR.replace(own).save(path := tmp_path / f"rules{suffix}")
    assert idle_changes(read_rules([path, path], ()), [2, 3]) == []


def test_a_hidden_tier_is_named_alone():
    rules = Rules().replace({"two_players.scoring.twos.at.tier2": 6})
    [said] = idle_changes(rules.replace({"scoring.twos.at.tier1": 4}), [2])
    assert said.endswith("add two_players.scoring.twos.at.tier1=4.")


@pytest.mark.parametrize(
    "key", ["four_players.cards.twos", "target.four_players", "setup.extra_gold.seat4"]
)
def test_a_setting_for_players_who_do_not_play_is_named(key):
    rules = Rules().replace({key: 9})
    assert idle_changes(rules, [2, 3])[0].startswith(f"{key} changes nothing")
    assert idle_changes(rules, [3, 4]) == []


@pytest.mark.parametrize("header", ["Base", "BASE", "base", "Versione base"])
def test_a_column_headed_base_is_the_base(written, header):
    sheet = written("v.csv", f"key,More,{header}\ncards.twos,,30\ncards.threes,28,25\n")
    base, source = base_among([sheet, "cards.ones=50"], Rules())
    assert (source, base["cards.twos"], base["cards.threes"]) == ("v.csv", 30, 25)
    more, typed = variants_from([sheet, "cards.ones=50"], base)
    assert changes(more.rules, base) == {"name": "More", "cards.threes": 28}
    assert changes(typed.rules, base) == {"cards.ones": 50}


def test_two_bases_that_differ_are_refused(written):
    sheets = [written(f"{n}.csv", f"key,Base,A\ncards.twos,{n},20\n") for n in (30, 31)]
    with pytest.raises(InputError, match="one base"):
        base_among(sheets, Rules())


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("cards.1", "cards.ones"),
        ("cards.3s", "cards.threes"),
        ("carte.2", "cards.twos"),
        ("events.free_1", "events.free_one"),
        ("scoring.3.points", "scoring.threes.points"),
        ("target.2", "target.two_players"),
        ("4p.cards.3", "four_players.cards.threes"),
        ("gioco.mano", "play.hand_size"),
        ("new_action.swap.gold", "new_actions.swap.gold"),
        ("events.storm.cards", "new_events.storm.cards"),
        *(
            (typed, None)
            for typed in (
                *("cards.4", "cards.fours", "cards.total", "events.free_four", "players"),
                *("target.five_players", "target.points", "five_players.cards.twos"),
                *("play.max_deck", "play.min_rounds", "actions.four_cost", "scoring.ones.at"),
            )
        ),
    ],
)
def test_a_guess_is_right_or_there_is_none(typed, guess):
    with pytest.raises(InputError) as refusal:
        Rules()[typed]
    assert (str(refusal.value).partition("Did you mean ")[2].partition("?")[0] or None) == guess
