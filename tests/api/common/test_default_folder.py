"""The folder that a study writes when it is given none."""

import re

import giramazzo as gm
from giramazzo.api.common.default_folder import folder_name


def test_each_version_has_a_safe_folder_of_its_own():
    versions = [{}, {"cards.twos": 30}, {"cards.twos": 31}, {"two_players.cards.twos": 30}]
    versions += [{"name": name} for name in ("rulebook", "../x", "x", "CON", "examples", "桜")]
    names = [folder_name(gm.Rules().replace(changes)) for changes in versions]
    assert names[0] == "rulebook"
    assert len(set(names)) == len(names)
    assert all(re.fullmatch("[a-z]+-[0-9a-f]{8}", name) for name in names[1:])
