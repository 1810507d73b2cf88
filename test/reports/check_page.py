"""Uses the page of report.test in a browser, and leaves a screenshot beside it."""

import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

page = Path(sys.argv[1]).resolve()
options = webdriver.ChromeOptions()
options.add_argument("--headless")
options.add_argument("--window-size=1200,2400")
options.add_argument("--disable-background-networking")
# Chromium's sandbox does not start as root, nor in most containers.
options.add_argument("--no-sandbox")

with webdriver.Chrome(service=Service("chromedriver"), options=options) as browser:

    def select(selector):
        return browser.find_elements(By.CSS_SELECTOR, selector)

    def shown():
        findings = [one for one in select(".finding") if one.is_displayed()]
        return [one.get_attribute("data-status") for one in findings]

    browser.get(page.as_uri())
    browser.save_screenshot(str(page.with_suffix(".png")))
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert [one.text.split() for one in select("#verdicts li")] == [
        ["1", "proved"],
        ["3", "different"],
        ["1", "known"],
    ]

    assert select("img, i") == [] and len(select("script")) == 1
    assert "</script><img src=x onerror=alert(1)>" in select("body")[0].text

    edge = "[id^=finding-check][data-status=new] "
    assert len(select(edge + ".picture rect")) == 12
    wrong = select(edge + ".picture .wrong title")
    assert [one.get_attribute("textContent") for one in wrong] == [
        "[1, 3] wrong",
        "[2, 3] wrong",
    ]
    assert [one.text.split()[0] for one in select(edge + ".del")] == ["return"]
    assert len(select(edge + ".ins")) == 3
    assert select(edge + ".replay")[0].text.startswith("isomer replay run/findings/check")
    assert len(select(".chart polyline")) == 2

    assert shown() == ["new", "new", "new", "known", "fixed", "unseen"]
    select("#filter [value=new]")[0].click()
    assert shown() == ["known", "fixed", "unseen"]
    select("#search")[0].send_keys("clampisnoop")
    assert shown() == ["known"] and not select("#none")[0].is_displayed()
    select("#search")[0].send_keys(" nothing")
    assert shown() == [] and select("#none")[0].is_displayed()
