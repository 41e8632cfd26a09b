"""Running a proxy on loopback, with a configuration that docs/hosting.md gives."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

from tests.support import ROOT, missing
from tests.web.client import eventually


def documented(language, replacements, place=0):
    """The manual's block in this language, or a later one, with some of its text replaced."""
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    block = re.findall(rf"^```{language}\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)[place]
    for old, new in replacements.items():
        assert old in block
        block = block.replace(old, new)
    return block


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or missing(f"no {name}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def nginx_with(folder, lines):
    """The command that runs nginx with these lines in its `http` block."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {scratch} {lines} }}"
    )
    return [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]


@contextmanager
def running(command, folder, port):
    def listens():
        assert proxy.poll() is None, "the proxy did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with subprocess.Popen(command, env=os.environ | homes) as proxy:
        try:
            eventually(listens)
            yield
        finally:
            proxy.kill()
