"""Nobody else gets in, and nothing outside the folder is touched."""

import json
import socket

import psutil
import pytest

import giramazzo as gm
from giramazzo.workbench_app import launch, site
from processes import PATIENCE, posix_only, snapshot, started
from workbench_app.serving import serving

ROUTES = [route for view in site._VIEWS for route in view.ROUTES]
EDIT = "/rules/edit?v=rulebook", json.dumps({"fields": {"cards.twos": "30"}})


def test_it_listens_on_this_computer_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr for each in sockets if each.status == "LISTEN"] == [
        ("127.0.0.1", server.port)
    ]


def test_the_link_is_exchanged_for_a_cookie_that_scripts_cannot_read(server):
    token = server.link.partition("token=")[2]
    assert len(token) >= 32
    assert token not in server.cookie
    assert "httponly" in server.cookie.lower()
    assert "samesite" in server.cookie.lower()
    assert server.ask(f"/?token={token}", cookie=None).headers["location"] == "/"


@pytest.mark.parametrize("cookie", [None, "wrong", "à"])
def test_without_either_every_request_is_refused(server, cookie):
    given = cookie and f"giramazzo-{server.port}={cookie}"
    for path in ["/", "/?token=", "/?token=%C3%A0", "/static/main.js", "/shared.css", "/nothing"]:
        assert server.ask(path, cookie=given).status == 403
    for route in ROUTES:
        assert server.ask(route.path, method=min(route.methods), cookie=given).status == 403


def test_another_host_or_origin_is_refused(server):
    before, other = snapshot(server.folder), f"other.invalid:{server.port}"
    for host in (other, "127.0.0.1", f"127.0.0.1.{other}"):
        assert server.ask(server.link.removeprefix(server.origin), host=host).status == 403
        assert server.ask(*EDIT, host=host, origin=f"http://{host}").status == 403
    for origin in (None, "null", f"http://{other}", f"http://127.0.0.1:{server.port + 1}"):
        assert server.ask(*EDIT, origin=origin).status == 403
    assert server.ask(EDIT[0]).status == 405
    assert snapshot(server.folder) == before
    assert server.ask("/rules?v=rulebook", host=f"localhost:{server.port}").status == 200


def test_a_browser_without_the_link_is_told_what_to_do(browser, server):
    page = browser.new_page()
    assert page.goto(server.origin).status == 403
    assert "by the link" in page.inner_text("body")
    page.close()


@posix_only
def test_nothing_outside_the_folder_is_read_or_written(server, tmp_path):
    (secret := tmp_path / "secret.toml").write_text("name = 'outside'\n[cards]\ntwos = 31")
    (server.folder / "linked.toml").symlink_to(secret)
    (server.folder / "results").mkdir(exist_ok=True)
    (server.folder / "results" / "linked.html").symlink_to(secret)
    assert "outside" not in server.text("/rules?v=rulebook")
    for path in ("linked.html", "../linked.toml", "%2e%2e/.workbench/lock", f"/{secret}", "a%00"):
        assert server.ask(f"/results/{path}").status == 404
    assert server.ask("/static/../guard.py").status == 404
    server.version("linked")
    server.ask(f"/upload?name={tmp_path}/../up.toml", b"[cards]\ntwos = 32")
    assert [each.name for each in tmp_path.iterdir()] == ["secret.toml"]
    assert "outside" in secret.read_text()


def test_a_job_that_came_with_the_folder_runs_no_policy_and_stays_inside(tmp_path):
    (jobs := tmp_path / "bench" / ".workbench" / "jobs").mkdir(parents=True)
    job = {"lang": "en", "version": "rulebook", "name": "x", "settings": {}, "status": "stopped"}
    planted = {"code": {"out": "results/a", "policies": "a.py"}, "far": {"out": "../elsewhere"}}
    for name, arguments in planted.items():
        call = {"function": "report", "arguments": arguments}
        (jobs / f"{name}.json").write_text(json.dumps(job | {"call": call}))
    with serving(tmp_path / "bench") as server:
        assert "no longer in the list" in server.post("/jobs/resume?job=code")["error"]
        assert "outside the workbench's folder" in server.post("/jobs/resume?job=far")["error"]


def test_a_page_in_the_folder_runs_no_script(server):
    (server.folder / "results").mkdir(exist_ok=True)
    (server.folder / "results" / "planted.html").write_text("<script>1</script>")
    policy = server.ask("/results/planted.html").headers["content-security-policy"]
    assert "sandbox" in policy
    assert "allow-scripts" not in policy


def test_an_upload_is_held_to_the_limits_and_is_never_run(server, tmp_path):
    assert server.ask("/upload?name=a.xlsx", b"", content_length="20000001").status == 413
    assert b"larger than" in server.ask("/upload?name=a.toml", b"#" * 100_001).body
    code = f"open({str(tmp_path / 'ran')!r}, 'w')".encode()
    assert b"error" in server.ask("/upload?name=json.py", code).body
    assert not (tmp_path / "ran").exists()
    assert not list(server.folder.rglob("*.py"))


@pytest.mark.parametrize("text", ["", "x", "-1", "9" * 5000, "name", "scoring.twos.at", "\x00"])
def test_no_nonsense_in_a_field_breaks_an_action(server, text):
    names = "unit field rule table title step job cure pinned study lang name note other setting"
    version = server.version(f"nonsense {len(text)} {text[:1].isalpha()}")
    for route in ROUTES:
        if "POST" in route.methods and "delete" not in route.path:
            for fields in (dict.fromkeys(names.split(), text), {text: text}):
                body = json.dumps({"fields": fields})
                assert server.ask(f"{route.path}?v={version}", body).status == 200, route.path
    assert server.ask(f"/rules?v={version}").status == 200


def test_a_port_in_use_gets_another_unless_he_chose_it(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with started("workbench", tmp_path / "new", "--port", port) as process:
            assert process.wait(PATIENCE) == 2
            assert f"Port {port} cannot be used" in process.stderr.read()
        assert not (tmp_path / "new").exists()
        monkeypatch.setattr(launch, "_USUAL_PORT", port)
        with launch._listening(None) as other:
            assert other.getsockname()[1] != port


def test_a_folder_has_one_workbench_and_each_start_its_own_token(server, tmp_path):
    with pytest.raises(gm.InputError, match="already open"):
        gm.workbench(server.folder, port=0, browser=False)
    (tmp_path / "file").touch()
    with pytest.raises(gm.InputError, match="cannot be the workbench's folder"):
        gm.workbench(tmp_path / "file", port=0, browser=False)
    with serving(tmp_path / "other") as other:
        assert other.link.partition("=")[2] != server.link.partition("=")[2]
