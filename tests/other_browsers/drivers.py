"""Starts the system's Firefox or WebKit under WebDriver. Nothing is downloaded."""

import os
import shutil

import pytest
from selenium import webdriver

INSTALL = {
    "firefox-esr": "apt-get install firefox-esr",
    "geckodriver": "cargo install geckodriver, or take it from conda-forge or from Mozilla's releases",
    "WebKitWebDriver": "apt-get install webkit2gtk-driver",
}
# geckodriver turns off updates, telemetry and the like. With no name look-ups, the rest reaches nobody.
FIREFOX_QUIET = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def find(program, *other_names):
    found = next(filter(None, map(shutil.which, [program, *other_names])), None)
    if found is None:
        pytest.fail(f"{program} is not on PATH: {INSTALL[program]}", pytrace=False)
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr", "firefox")
    for name, value in FIREFOX_QUIET.items():
        options.set_preference(name, value)
    options.set_preference("permissions.default.desktop-notification", 1)
    options.set_preference("alerts.useSystemBackend", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver")))


def webkit():
    """Its MiniBrowser makes no requests of its own."""
    # There is no graphics card behind a virtual display.
    settings = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(find("WebKitWebDriver"), env=settings)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
