"""The folder that a study writes when it is given none."""

import re

import giramazzo as gm
from giramazzo.api.common.default_folder import folder_name
from giramazzo.api.common.signatures import options_of
from giramazzo.api.common.study_request import request_for
from giramazzo.settings import Rules
from giramazzo.translation import speaking


def test_each_version_has_a_safe_folder_of_its_own():
    versions = [{}, {"cards.twos": 30}, {"cards.twos": 31}, {"two_players.cards.twos": 30}]
    versions += [{"name": name} for name in ("rulebook", "../x", "x", "CON", "examples", "桜")]
    names = [folder_name(gm.Rules().replace(changes)) for changes in versions]
    assert names[0] == "rulebook"
    assert len(set(names)) == len(names)
    assert all(re.fullmatch("[a-z]+-[0-9a-f]{8}", name) for name in names[1:])


def test_whatever_changes_the_answer_is_another_question(tmp_path):
    defaults = {name: option.default for name, _kind, option in options_of(gm.report)}
    policy = tmp_path / "mine.toml"

    def question(rules=None, own=(), lang="en", turn="take a 2", **options):
        policy.write_text(f'name = "mine"\nturn = ["{turn}"]')
        options = defaults | {"players": 2, "policies": f"{policy},greedy"} | options
        with speaking(lang):
            return request_for("report", rules, options, 100).question(own).digest

    others = [
        {"rules": Rules().replace({"name": "rulebook"})},
        {"own": [("retrain", True)]},
        {"lang": "it"},
        {"turn": "take a 3"},
        {"players": 3},
        {"policies": "greedy"},
        {"seating": "fixed"},
        {"games": 101},
        {"precision": "1%"},
        {"seed": 1},
        {"seconds_per_turn": 11},
        {"seconds_per_scoring": 11},
    ]
    assert len({question(**each) for each in [{}, *others]}) == 1 + len(others)
    assert question() == question(threads=1, games="100", seconds_per_turn=10.0)
