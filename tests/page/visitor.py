"""One person's browser tab."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import wait_until

MARKUP = "<img src=x onerror=alert(1)>"

_AXE = Axe()
_SERIOUS_FAULTS = """(only) => axe
    .run({resultTypes: ["violations"], preload: false, ...(only && {runOnly: only})})
    .then(({violations}) => violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`))"""


class Visitor:
    """`troubles` gathers console errors, alerts, and requests to any other site. Each test must leave none."""

    def __init__(self, page, site):
        self.page, self.site, self.troubles = page, site, []
        page.on("pageerror", lambda error: self.troubles.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.troubles.append(said.text))
        page.on("request", lambda sent: site.owns(sent.url) or self.troubles.append(sent.url))
        page.on("dialog", self._answer)

    @property
    def main(self):
        return self.page.locator("main")

    @property
    def source(self):
        return self.page.get_by_role("dialog")

    def go(self, place):
        self.page.goto(f"{self.site.url}/#{place}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label)

    def row(self, text):
        return self.page.get_by_role("row").filter(has_text=text)

    def is_at(self, heading):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(heading)

    def ask(self, question):
        earlier = self.page.locator(".answer").count()
        self.page.locator("[name=question]").fill(question)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".answer:not([aria-busy])")).to_have_count(earlier + 1)
        return self.page.locator(".answer").nth(earlier)

    def was_refused(self, status):
        """Chromium logs each refused request as an error."""
        wait_until(lambda: self.page.evaluate("true") and self.troubles)  # Events arrive only during a call.
        assert [f"status of {status}" in trouble for trouble in self.troubles] == [True]
        self.troubles.clear()

    def finds_it_accessible(self):
        """In light and in dark, with nothing wider than the screen and no markup taken for an element."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.axe_script)
        for scheme, rules in (("dark", ["color-contrast", "link-in-text-block"]), ("light", None)):  # None is all.
            self.page.emulate_media(color_scheme=scheme)
            expect(self.page.locator("html")).to_have_attribute("data-theme", scheme)
            faults = self.page.evaluate(_SERIOUS_FAULTS, rules)
            assert not faults, faults
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
        assert self.page.locator("img[src=x]").count() == 0

    def _answer(self, dialog):
        if dialog.type != "confirm":
            self.troubles.append(dialog.message)
        dialog.accept()
