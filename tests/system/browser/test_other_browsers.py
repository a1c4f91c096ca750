"""One visit in each browser engine, with its back/forward cache on, as people have it.

Playwright turns that cache off and needs builds of its own, so these go through WebDriver.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support import BOARD, PAGE

pytestmark = pytest.mark.system


def program(name):
    """`.ci/run` installs them all. Elsewhere, a browser that is missing is passed over."""
    path = shutil.which(name)
    if not path and not os.environ.get("ALL_BROWSERS"):
        pytest.skip(f"{name} is not installed")
    assert path, f"{name} is not installed"
    return path


def chromium(request):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    options.add_argument("--headless")
    options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox(request):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    # The driver's own clicks leave an unload listener, which would keep a page out of the cache.
    options.set_preference("docshell.shistory.bfcache.allow_unload_listeners", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(request):
    driver = program("WebKitWebDriver")
    screen = subprocess.Popen(
        [program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True
    )
    request.addfinalizer(screen.terminate)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    return webdriver.WebKitGTK(options, WebKitService(driver, env=environment))


@pytest.fixture(params=[chromium, firefox, webkit])
def driver(request):
    with request.param(request) as driver:
        driver.set_window_size(1200, 900)
        yield driver


def test_a_hint_back_a_whole_game_and_the_answers(driver, site):
    def when(condition):
        return WebDriverWait(driver, 30, 0.1, [WebDriverException]).until(lambda _: condition())

    def find(selector):
        return driver.find_element(By.CSS_SELECTOR, selector)

    def sees(selector, text):
        when(lambda: text in find(selector).text)

    def click(selector):
        driver.execute_script(
            "dispatchEvent(new KeyboardEvent('keydown'))"
        )  # so it is no second tap
        when(lambda: find(selector).click() is None)

    driver.get(f"{site.address}{PAGE}play/")
    click(".has-script #next")
    sees("#verdict", "_______")
    for letter in "waxed":
        click(f"[data-letter={letter}] .reach")
    click("#enter")
    sees("#chain", "WAXED")
    sees("#progress", "start afresh")
    driver.execute_script("document.body.id = 'kept'")

    click(".tabs a:nth-child(2)")
    sees(".veil", "You have begun this board")
    click(".veil a")
    sees("#missing", "G I L M N P U")
    find("#word").send_keys("umpling", Keys.ENTER)
    sees("#progress", "It is the best answer")

    driver.back()
    sees(".featured", "DUMPLING")
    driver.back()
    sees("#chain", "DUMPLING")  # the older page has followed the game
    assert find("body").get_attribute("id") == "kept"  # it came from the cache
    sees("#collection", "1 of 3")

    driver.get(f"{site.address}/?sides={BOARD}")
    click("form button")
    click(".answers > li:nth-child(1) a")
    sees("#chosen", "UNWAXED")
    driver.get(f"{site.address}/history/")
    sees("#solved", "1")
