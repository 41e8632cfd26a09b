"""Caddy and nginx on loopback, each with the configuration that docs/hosting.md gives."""

import http.client
import json
import socket
import ssl
import subprocess
from contextlib import closing

import pytest
from websockets.sync.client import connect

from tests.web.live import live_server
from tests.web.proxies import documented, free_port, nginx_with, program, running
from upcard.web.http.address import read_proxy
from upcard.web.http.limits import Limits, Rate

SITE = "cards.example.org"
ONE_PLAYER_EACH = Limits(new_players=Rate(1, 0.001))


def caddy(folder, port, upstream):
    """The test's own certificate stands in for the one that Caddy would ask for."""
    site = f"{SITE}:{port} {{\nbind 127.0.0.1\ntls {folder}/fullchain.pem {folder}/privkey.pem"
    block = documented("caddyfile", {f"{SITE} {{": site, ":8000": f":{upstream}"})
    (folder / "Caddyfile").write_text("{\nadmin off\nauto_https off\n}\n" + block)
    return [program("caddy"), "run", "--config", folder / "Caddyfile"]


def nginx(folder, port, upstream):
    places = {"443": f"127.0.0.1:{port}", "/etc/ssl/cards": str(folder), ":8000": f":{upstream}"}
    return nginx_with(folder, documented("nginx", places))


def post(connection, path, body, **headers):
    with closing(connection):
        connection.request("POST", path, json.dumps(body), headers)
        response = connection.getresponse()
        return response.status, json.load(response), response.headers


@pytest.mark.parametrize("proxy", [caddy, nginx])
def test_friends_play_through_a_proxy_each_with_limits_of_their_own(proxy, tmp_path):
    request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN={SITE}"
    files = f"-addext subjectAltName=DNS:{SITE} -keyout privkey.pem -out fullchain.pem"
    subprocess.run([program("openssl"), *f"{request} {files}".split()], cwd=tmp_path, check=True)
    tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    port = free_port()
    site = f"https://{SITE}:{port}"

    def dial(home):
        return socket.create_connection(("127.0.0.1", port), 60, (home, 0))

    def send(home, path, body, **headers):
        connection = http.client.HTTPConnection(SITE, port)
        connection.sock = tls.wrap_socket(dial(home), server_hostname=SITE)
        return post(connection, path, body, Origin=site, **headers)

    with (
        live_server(tmp_path / "data", public_url=site, limits=ONE_PLAYER_EACH) as server,
        running(proxy(tmp_path, port, server.port), tmp_path, port),
    ):
        table = "/api/tables/" + send("127.0.0.2", "/api/tables", {})[1]["id"]
        token = send("127.0.0.2", f"{table}/seats", {"name": "Ann"})[1]["token"]
        url = f"wss://{SITE}:{port}{table}/socket"
        with connect(url, sock=dial("127.0.0.2"), ssl=tls, origin=site) as watch:
            watch.send(json.dumps({"token": token}))
            assert json.loads(watch.recv(30))["view"]["you"]["name"] == "Ann"
            assert send("127.0.0.3", f"{table}/seats", {"name": "Bob"})[0] == 200
            assert len(json.loads(watch.recv(30))["view"]["seats"]) == 2
        claimed = {"X-Forwarded-For": "127.0.0.9"}
        assert send("127.0.0.2", "/api/players", {"name": "Cy"}, **claimed)[0] == 429
        key = send("127.0.0.2", "/api/me/key", {}, Authorization=f"Bearer {token}")[1]
        assert key["url"].startswith(f"{site}/#key=")
        assert "Secure" in send("127.0.0.2", "/api/browser", {"tokens": [token]})[2]["set-cookie"]


@pytest.mark.parametrize(
    ("named", "second"), [([], 429), (["127.0.0.5"], 200), (["127.0.0.4/30"], 200), (["::2"], 429)]
)
def test_a_proxy_on_another_computer_is_believed_only_if_named(tmp_path, named, second):
    def make_player(caller):
        connection = http.client.HTTPConnection("127.0.0.1", server.port, 60, ("127.0.0.5", 0))
        return post(connection, "/api/players", {"name": "A"}, **{"X-Forwarded-For": caller})[0]

    proxies = [read_proxy(each) for each in named]
    with live_server(tmp_path, proxies=proxies, limits=ONE_PLAYER_EACH) as server:
        assert [make_player("127.0.1.1"), make_player("127.0.1.2")] == [200, second]


def test_a_proxy_is_named_by_its_address(upcard):
    assert "not a proxy's address" in upcard("serve", "--proxy", "proxy.example.org").err
