"""The command as a whole: its files, its JSON, and its page under rules of the designer's own."""

import json
from pathlib import Path

import pytest

import giramazzo as gm
from giramazzo.runner.storage.checkpoints import Checkpoints
from studies.test_resumed_and_spread import Counted, lasting, written

FEW = {"players": 2, "policies": "greedy", "games": 400, "threads": 1, "retrain": False}
TITLE = "<b>Work</b> & $rest$ {0}"
OWN = gm.Rules().replace(
    {"new_actions.work.points": 6, "new_actions.work.title": TITLE, "name": "<i>mine</i>"}
)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    out = tmp_path_factory.mktemp("explain")
    with Counted() as played:
        return gm.explain(OWN, **FEW, out=out), written(out), played


def test_the_json_names_a_page_and_a_policy_that_run_accepts(whole):
    data = json.loads(json.dumps(whole[0].to_dict()))
    (guide,) = data["guides"]
    assert Path(data["page"]).is_file()
    assert guide["players"] == 2
    run = gm.run(OWN, players=2, policies=[guide["file"], "greedy"], games=400, seed=5)
    assert run.win_by_policy.loc["guide-2", "low"] > 0.5
    assert {"spoiling", "stalling"} <= {each["finding"] for each in data["causes"]}
    assert all(each["text"] and each["players"] == 2 for each in data["causes"])


def test_a_trick_comes_first_and_the_designers_words_stay_text(whole):
    page = whole[0].page.read_text(encoding="utf-8")
    assert page.index("the game has a trick") < page.index("In short")
    assert "&lt;b&gt;Work&lt;/b&gt; &amp; $rest$ {0}" in page
    assert "<b>Work" not in page
    assert "<i>mine" not in page


def test_it_resumes_in_the_middle_of_a_search(whole, tmp_path, monkeypatch):
    keep = Checkpoints.keep

    def keep_and_stop(checkpoints, key, value):
        keep(checkpoints, key, value)
        if isinstance(value, tuple) and len(value) == 4:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Checkpoints, "keep", keep_and_stop)
        gm.explain(OWN, **FEW, out=tmp_path)
    with Counted() as played:
        resumed = gm.explain(OWN, **FEW, out=tmp_path)
    assert lasting(resumed.to_dict()) == lasting(whole[0].to_dict())
    assert written(tmp_path) == whole[1]
    assert played.games < whole[2].games
