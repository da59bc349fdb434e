"""People at the page, in headless Chromium."""

import os
import re
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import program

DESKTOP, PHONE = {"width": 1440, "height": 860}, {"width": 390, "height": 720}
NASTY = "<img src=x onerror=f()>"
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
    """A browser of its own, so nothing that it stores is shared, unless it is another's tab."""

    def __init__(self, browser, server, viewport=DESKTOP, context=None, animated=False):
        self.url, self.errors = server.url, []
        motion = "no-preference" if animated else "reduce"
        self.context = context or browser.new_context(viewport=viewport, reduced_motion=motion)
        self.context.set_default_timeout(30_000)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.desk = self.page.get_by_role("region", name="Orders", exact=True)
        self.bar = self.page.locator(".send")
        self.result = self.page.get_by_role("region", name="Result")
        self.toast = self.page.locator("#toasts")
        self.map = self.page.locator(".board")
        self.status = self.page.locator(".status")
        self.panel = self.page.locator(".panel")
        self.dialog = self.page.get_by_role("dialog").last

    def visit(self, fragment=""):
        self.page.goto(f"{self.url}/#/{fragment}")
        return self

    def enter(self, party, who):
        self.visit(f"enter/{party.id}/{who}/{party.tokens[who]}")
        self.page.wait_for_url(f"**/#/c/{party.id}")
        return self.settle()

    def button(self, name, within=None):
        exact = isinstance(name, str)
        return (within or self.page).get_by_role("button", name=name, exact=exact).first

    def click(self, name, within=None):
        self.button(name, within).click()

    def marks(self, label):
        return self.map.get_by_role("button", name=re.compile(label))

    def play_a_bot(self, game, **terms):
        """One click from the home page. The dice are seeded on the way, to be repeatable."""

        def seeded(route):
            body = route.request.post_data_json | {"dice": "seeded", "seed": 1} | terms
            route.continue_(post_data=body)

        self.page.route("**/v1/campaigns", seeded)
        self.visit().click("Play a bot", self.page.get_by_role("article", name=game))
        return self.await_move()

    def select(self, name, label):
        """`label` need only be part of the option's."""
        box = self.page.get_by_role("combobox", name=name).first
        box.select_option(box.locator("option", has_text=label).first.get_attribute("value"))

    def tap(self, key, **position):
        """Clicks wherever a thing of the picture is, whatever lies over it."""
        self.map.locator(f'[data-key="{key}"]').click(force=True, position=position or None)

    def tab(self, name):
        self.click(re.compile(f"^{name}"), self.page.get_by_role("navigation"))
        return self

    def unfold(self, title):
        self.page.locator("summary", has_text=title).last.click()

    @property
    def seq(self):
        return int(self.page.locator("div.table").get_attribute("data-seq"))

    def settle(self):
        self.page.locator("div.table[aria-busy=false]").wait_for()
        return self

    @contextmanager
    def acting(self):
        """What is clicked inside must be accepted, despite warnings, and is then waited for."""
        sent = []

        def hear(response):
            if response.url.endswith("/actions"):
                sent.append(response)

        self.page.on("response", hear)
        yield
        anyway = self.button("Do it anyway")
        for _ in range(1500):
            if sent:
                break
            if anyway.is_visible():
                anyway.click()
            self.page.wait_for_timeout(20)
        self.page.remove_listener("response", hear)
        assert sent, self.toast.inner_text()
        assert sent[0].ok, sent[0].text()
        self.settle()

    def act(self, name, within=None):
        with self.acting():
            self.click(name, within)

    def take_suggestion(self):
        self.click("Suggest")
        self.act("Do that")

    def await_move(self):
        expect(self.status).to_contain_text("Your move")
        expect(self.button(re.compile("^(Suggest|Continue)$"))).to_be_enabled()
        if self.settle().button("Continue").is_visible():
            self.click("Continue")
        return self.settle()

    def submit(self, verb):
        title = self.dialog.get_attribute("aria-label")
        self.click(verb, self.dialog)
        expect(self.page.get_by_role("dialog", name=title, exact=True)).to_have_count(0)

    def excuse(self, *causes):
        """Takes out the console errors that the test has provoked."""
        self.errors[:] = [each for each in self.errors if not any(c in each for c in causes)]

    def stored(self, key):
        return self.page.evaluate("key => localStorage.getItem(key)", key)
