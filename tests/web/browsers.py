"""People at the page, in headless Chromium."""

import os
import re
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import program

DESKTOP, PHONE = {"width": 1440, "height": 860}, {"width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    path = os.environ.get("STARLEDGER_CHROMIUM") or program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


class Person:
    """A browser of its own, so nothing that it stores is shared."""

    def __init__(self, browser, server, viewport=DESKTOP):
        self.url, self.errors = server.url, []
        self.context = browser.new_context(viewport=viewport)
        self.context.set_default_timeout(30_000)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.desk = self.page.get_by_role("region", name="Orders")
        self.map = self.page.locator(".board")
        self.status = self.page.locator(".status")
        self.panel = self.page.locator(".panel")
        self.dialog = self.page.get_by_role("dialog").last

    def visit(self, fragment=""):
        self.page.goto(f"{self.url}/#/{fragment}")
        return self

    def enter(self, party, who):
        self.visit(f"enter/{party.id}/{who}/{party.tokens[who]}")
        expect(self.page.locator(".timeline output")).to_contain_text("record")
        return self

    def button(self, name, within=None):
        exact = isinstance(name, str)
        return (within or self.page).get_by_role("button", name=name, exact=exact).first

    def click(self, name, within=None):
        self.button(name, within).click()

    def marks(self, label):
        return self.map.get_by_role("button", name=re.compile(label))

    @property
    def seq(self):
        return int(self.page.locator(".timeline input").get_attribute("max"))

    def settle(self):
        expect(self.page.locator("div.table")).to_have_attribute("aria-busy", "false")

    @contextmanager
    def acting(self):
        """What is clicked inside must be accepted, and is then waited for."""
        with self.page.expect_response(re.compile("/actions$")) as sent:
            yield
        assert sent.value.ok, sent.value.text()
        seq = sent.value.json()["seq"]
        self.page.wait_for_function(f"() => document.querySelector('.timeline input').max >= {seq}")
        self.settle()

    def act(self, name, within=None):
        with self.acting():
            self.click(name, within)

    def await_move(self):
        expect(self.status).to_contain_text("Your move")
        expect(self.button("Let the bot choose")).to_be_visible()
        self.settle()

    def submit(self, verb):
        title = self.dialog.get_attribute("aria-label")
        self.click(verb, self.dialog)
        expect(self.page.get_by_role("dialog", name=title, exact=True)).to_have_count(0)
