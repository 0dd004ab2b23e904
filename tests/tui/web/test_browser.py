"""The served app in headless Chromium, on loopback."""

import json
import shutil
import time
from contextlib import contextmanager

import pytest

from tests.room import SECONDS_TO_A_HANG, serving

pytestmark = pytest.mark.browser

ESCAPE = "\ue00c"
LAPTOP, TABLET = (1366, 657), (820, 1180)
# The terminal draws on a canvas, so its text is read from the object that the page's script makes.
FIND_THE_TERMINAL = """
Object.defineProperty(Object.prototype, "fitAddon", {configurable: true, set(addon) {
  Object.defineProperty(this, "fitAddon", {value: addon}); window.shownOn = this.terminal; }});
"""
READ_THE_TERMINAL = """
const rows = window.shownOn?.buffer.active, count = window.shownOn?.rows ?? 0;
return Array.from({length: count}, (_, row) => rows.getLine(row).translateToString());
"""


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        deadline = time.monotonic() + SECONDS_TO_A_HANG
        while not (value := condition()):
            assert time.monotonic() < deadline, "\n".join(self.rows())
            time.sleep(0.1)
        return value

    def element(self, selector):
        return self.until(lambda: self.driver.find_elements("css selector", selector))[0]

    def join(self, served, **who):
        self.driver.get(served.url)
        self.element("[name=code]").send_keys(served.code.lower() + "\n")
        if who:
            self.element("[name=id]").send_keys("{id}\t{name}\n".format(**who))

    def rows(self):
        return self.driver.execute_script(READ_THE_TERMINAL)

    def find(self, text):
        """The column and row at which it is drawn, once it is."""

        def place():
            return next(((x.index(text), y) for y, x in enumerate(self.rows()) if text in x), None)

        return self.until(place)

    def type(self, keys):
        self.driver.switch_to.active_element.send_keys(keys)

    def touch(self, *cells):
        """A finger goes down on the first cell, moves through the rest, and lifts."""
        box, rows = self.element(".xterm-screen").rect, self.rows()
        width, height = box["width"] / len(rows[0]), box["height"] / len(rows)
        points = [
            {"x": box["x"] + (x + 0.5) * width, "y": box["y"] + (y + 0.5) * height}
            for x, y in cells
        ]
        steps = [("touchStart", points[:1]), *(("touchMove", [x]) for x in points[1:])]
        for kind, at in [*steps, ("touchEnd", [])]:
            self.driver.execute_cdp_cmd(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": at}
            )

    def tap(self, text):
        """Once the screen is still, since the one before may have the same words."""

        def is_still():
            before = self.rows()
            time.sleep(0.5)
            return before == self.rows()

        self.find(text)
        self.until(is_still)
        self.touch(self.find(text))

    def press(self, label):
        self.driver.find_element("xpath", f"//nav/button[.='{label}']").click()


@contextmanager
def chromium(size, downloads):
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or shutil.which("chromium-browser") or ""
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    for flag in ("--headless", "--no-sandbox", "--no-proxy-server", only_loopback):
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    driver_path = shutil.which("chromedriver")
    assert driver_path, "chromedriver is not on the PATH"
    with webdriver.Chrome(options, webdriver.ChromeService(driver_path)) as driver:
        send, (width, height) = driver.execute_cdp_cmd, size
        metrics = {
            "width": width,
            "height": height,
            "deviceScaleFactor": 1,
            "mobile": size == TABLET,
        }
        send("Emulation.setDeviceMetricsOverride", metrics)
        send("Emulation.setTouchEmulationEnabled", {"enabled": size == TABLET})
        send("Page.addScriptToEvaluateOnNewDocument", {"source": FIND_THE_TERMINAL})
        yield Browser(driver)


@pytest.fixture
def week(regretlab, tmp_path):
    regretlab("class", "new", path := tmp_path / "week.toml")
    return path


@pytest.mark.parametrize("size", [LAPTOP, TABLET, (1024, 600)])
def test_the_page_fits_its_window_and_asks_no_other_host(tmp_path, size):
    with serving(tmp_path / "room") as served, chromium(size, tmp_path) as browser:
        browser.join(served)
        browser.find("Play your first table")
        rows, box = browser.rows(), browser.element(".xterm-screen").rect
        assert len(rows[0]) >= 80
        assert len(rows) >= 24
        assert box["x"] + box["width"] <= size[0]
        assert box["y"] + box["height"] <= size[1]
        loaded = "return performance.getEntriesByType('resource').map(entry => entry.name)"
        assert f"{served.url}/static/mono.woff" in (urls := browser.driver.execute_script(loaded))
        assert all(url.startswith(served.url) for url in urls)
        assert browser.driver.get_log("browser") == []


def test_a_student_loses_nothing_to_a_reload_or_a_restart_and_is_graded(tmp_path, week, regretlab):
    room, downloads = tmp_path / "room", tmp_path / "downloads"
    with chromium(LAPTOP, downloads) as browser:
        with serving(room, week) as served:
            browser.join(served, id="007", name="Zoë")
            browser.find("Handed in")
            browser.type("\n")
            browser.find("Round 1 of 50")
            browser.type("12")
            browser.find("Round 3 of 50")
            browser.driver.refresh()
            browser.find("2 of 50 played")
            browser.type("\n")
            browser.find("Round 3 of 50")
        with serving(room, week, port=served.url.rpartition(":")[2]):
            browser.find("2 of 50 played")
            browser.type("\n")
            browser.find("Round 3 of 50")
            browser.type("c1")
            browser.find("Costliest")
            browser.type(ESCAPE)
            browser.find("50 of 50 played")
            browser.type("h")
            (copy,) = browser.until(lambda: [*downloads.glob("*.json")])
    assert json.loads(copy.read_bytes())["student"]["name"] == "Zoë"
    regretlab("class", "grade", week, room / "hand-ins", "--out", grades := tmp_path / "grades.csv")
    assert grades.read_text("utf-8-sig").splitlines()[1].startswith("007,Zoë,2")


def test_a_match_a_bout_and_a_lab_are_played_by_touch(tmp_path):
    with serving(tmp_path / "room") as served, chromium(TABLET, tmp_path) as browser:
        browser.join(served)
        for text in ("More games", "Match", "Arm 1", "Round 2 of", "Arm 2", "Round 3 of"):
            browser.tap(text)
        browser.press("Esc")
        browser.find("one choice at a time")
        browser.tap("Go to")
        browser.find("type to search")
        browser.tap("Labs")
        browser.tap("Skill or luck")
        for text in ("Arm 1", "Round 2 of"):
            browser.tap(text)
        browser.press("Esc")
        browser.find("Bias and variance")
        browser.tap("Go to")
        browser.find("type to search")
        browser.tap("Quick bout")
        column, row = browser.find("○")
        before = browser.rows()[row]
        browser.touch(*((column, row + step) for step in range(4)))
        browser.until(lambda: browser.rows()[row] != before)
        browser.tap("Face it")
        browser.find("It strikes")


def test_only_a_tap_on_a_text_box_raises_the_keyboard(tmp_path):
    with serving(tmp_path / "room") as served, chromium(TABLET, tmp_path) as browser:
        browser.join(served)
        for text in ("Proofs", "6 min", "Type a line"):
            browser.tap(text)
        field = browser.element(".xterm textarea")
        assert field.get_attribute("inputmode") == "none"
        browser.tap("›")
        browser.until(lambda: field.get_attribute("inputmode") == "text")
