"""What the site takes from the computer and the variables that it is given."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import RequestFactory

from games.accounts import login_list
from games.lib import network, site_address
from games.notices import push
from swapsite import environment
from tests.support.server import ROOT


@pytest.fixture
def wifi(monkeypatch, settings):
    settings.LISTENS_AT, addresses = "http://0.0.0.0:8000", {"lo": "10.255.255.254", "wlan0": "192.168.1.4"}

    settings.HOST_IS_GIVEN = True

    def adapters():
        return [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
            for name, ip in addresses.items()
        ]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    network.is_hidden_by_wsl.cache_clear()
    yield addresses
    network.is_hidden_by_wsl.cache_clear()


def test_the_address_follows_the_computers(wifi):
    before, wifi["wlan0"] = site_address.current(), "10.0.0.7"

    assert (before, site_address.current()) == ("http://192.168.1.4:8000", "http://10.0.0.7:8000")


def test_the_wifi_switch_never_opens_an_address_that_the_internet_can_reach(wifi, settings, monkeypatch):
    settings.LISTENS_AT, settings.HOST_IS_GIVEN, wifi["eth0"] = (
        "http://127.0.0.1:8000",
        False,
        "93.184.216.34",
    )
    before = site_address.wifi_addresses()

    monkeypatch.setattr(site_address, "chosen", site_address.OwnersChoices(wifi_open=True))

    assert (before, site_address.wifi_addresses()) == ([], ["192.168.1.4"])


def test_a_host_that_was_given_wins_over_the_switch(wifi, settings, monkeypatch):
    settings.LISTENS_AT = "http://127.0.0.1:8000"
    monkeypatch.setattr(site_address, "chosen", site_address.OwnersChoices(wifi_open=True))

    assert (site_address.wifi_addresses(), site_address.current()) == ([], "http://127.0.0.1:8000")


@pytest.mark.parametrize(("mode", "host"), [("nat", "127.0.0.1"), ("mirrored", "192.168.1.4")])
def test_wsl_gives_an_address_only_if_tablets_can_reach_it(wifi, monkeypatch, tmp_path, mode, host):
    (tmp_path / "wslinfo").write_text(f"#!/bin/sh\necho {mode}\n")
    (tmp_path / "wslinfo").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("platform.release", lambda: "5.15.146.1-microsoft-standard-WSL2")

    assert site_address.current() == f"http://{host}:8000"


@pytest.mark.parametrize(
    ("url", "port", "password"),
    [
        ("smtp+tls://me@example.org:a%2Fb%23c+d@mail.example.org", 587, "a/b#c+d"),
        ("smtp+ssl://me:p@ss@mail.example.org", 465, "p@ss"),
        ("smtp://mail.example.org:2525/", 2525, ""),
    ],
)
def test_a_mail_servers_address_is_read(monkeypatch, url, port, password):
    monkeypatch.setenv("SWAPSITE_URL", "https://swap.example.org/")
    monkeypatch.setenv("SWAPSITE_EMAIL_URL", url)

    read = environment.mail()

    assert (read["EMAIL_HOST"], read["EMAIL_PORT"], read["EMAIL_HOST_PASSWORD"]) == (
        "mail.example.org",
        port,
        password,
    )


@pytest.mark.parametrize(
    ("read", "name", "url"),
    [
        *(
            (environment.mail, "SWAPSITE_EMAIL_URL", f"smtp://me:{each}secret@host")
            for each in ("a/", "12/", "1#", "?")
        ),
        (environment.redis, "REDIS_URL", "redis://me:12/secret@host"),
        (environment.database, "DATABASE_URL", "postgres://me:12/secret@host/name"),
    ],
)
def test_a_password_that_would_be_misread_is_refused_with_the_cure(monkeypatch, read, name, url):
    monkeypatch.setenv(name, url)

    with pytest.raises(ImproperlyConfigured, match=f"^{name}.*%2F") as refused:
        read()

    assert "secret" not in str(refused.value)


@pytest.mark.parametrize(
    ("origin", "sender", "contact"),
    [
        ("https://swap.example.org:8443", "swapsite@swap.example.org", "https://swap.example.org"),
        ("https://swap.local", "Mum <mum@example.org>", "mailto:mum@example.org"),
        ("https://192.168.1.4", "swapsite@192.168.1.4", None),
    ],
)
def test_push_services_are_given_only_a_contact_that_they_can_reach(db, settings, origin, sender, contact):
    settings.PUBLIC_ORIGIN, settings.DEFAULT_FROM_EMAIL = origin, sender

    assert push.contact() == contact


@pytest.mark.parametrize(("cookie", "kind"), [("touch=1", "iPad, Safari"), ("", "Mac, Safari")])
def test_a_macintosh_with_a_touch_screen_is_an_ipad(cookie, kind):
    headers = {
        "User-Agent": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Safari/605.1.15",
        "Cookie": cookie,
    }

    assert login_list.kind_of_browser(RequestFactory().get("/", headers=headers)) == kind


@pytest.fixture
def bootstrap(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "bin")
    return __import__("bootstrap")


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("Retrying after NewConnectionError\nERROR: No matching distribution found for x", "network"),
        (
            "error: subprocess-exited-with-error\nFailed building wheel for cryptography",
            "no ready-made build",
        ),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
    ],
)
def test_a_failed_install_names_its_cause(bootstrap, said, cause):
    assert cause in bootstrap.cause(said)


def test_a_venv_whose_python_has_been_upgraded_is_built_again(bootstrap, monkeypatch, tmp_path):
    """Its Python still runs, and finds no libraries."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    lock = os.fspath(ROOT / "requirements/serve.txt")
    monkeypatch.setattr(bootstrap, "VENV", str(tmp_path))
    Path(bootstrap.stamp(lock)).touch()
    monkeypatch.setattr(bootstrap, "PYTHON", str(tmp_path / "bin/python"))
    monkeypatch.setattr(bootstrap, "create_venv", lambda: sys.exit("built again"))

    with pytest.raises(SystemExit, match="built again"):
        bootstrap.install(lock)
