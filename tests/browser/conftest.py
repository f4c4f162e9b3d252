"""These tests need the `browser` extra, and the Chromium that SPACY_QUOTES_BROWSER names."""

import json
import os
import shutil
from itertools import count

import pytest

from spacy_quotes.io.writing import report
from spacy_quotes.results.editing import apply_threshold

OFFLINE = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
)


class Reader:
    """What a person does with a report, and what they see. The rest is Playwright's page."""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        return getattr(self.page, name)

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.locator(selector).all_inner_texts()]

    def keys(self, *keys):
        for key in keys:
            self.keyboard.press(key)

    def view(self, name):
        self.click(f"#views button:has-text('{name}')")

    def search(self, words):
        self.fill("#search", words)
        self.press("#search", "Enter")

    def choose(self, name):
        self.click(f"#panel li button:has(b:text-is('{name}'))")

    def bars(self):
        return list(zip(self.texts("#chart b"), map(int, self.texts("#chart .count")), strict=True))

    def current(self):
        assert self.is_in_sight("mark.current")
        return self.texts("mark.current")[0]

    def is_in_sight(self, selector):
        box, toolbar = (self.locator(each).first.bounding_box() for each in (selector, "#toolbar"))
        return toolbar["height"] - 1 <= box["y"] < self.viewport_size["height"]

    def top_row(self):
        """Its first words, and how far it is from the top of the window."""
        return self.evaluate("""() => {
            const edge = document.getElementById("toolbar").getBoundingClientRect().bottom;
            const rows = [...document.querySelectorAll("#rows > *")];
            const row = rows.find((each) => each.getBoundingClientRect().bottom > edge + 1);
            return [row.innerText.slice(0, 24), Math.round(row.getBoundingClientRect().top - edge)];
        }""")

    def scroll(self, pixels):
        address = self.evaluate("location.hash")
        self.evaluate("pixels => scrollBy(0, pixels)", pixels)
        self.wait_for_url(lambda url: not url.endswith(address or ".html"))

    def saved(self, act=None):
        """The lines of the file that is downloaded."""
        with self.expect_download() as download:
            act() if act else self.click("#save")
        assert download.value.suggested_filename == "corrections.jsonl"
        self.file = download.value.path()
        return [json.loads(line) for line in self.file.read_bytes().splitlines()]


@pytest.fixture(scope="session")
def browser():
    if not (name := os.environ.get("SPACY_QUOTES_BROWSER")):
        pytest.skip("SPACY_QUOTES_BROWSER is not set")
    from playwright.sync_api import sync_playwright

    assert (path := shutil.which(name)), f"{name} is not on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def show(browser, tmp_path):
    """Open the report of some records. Any error in its script, or any request, fails the test."""
    context, faults, numbers = browser.new_context(offline=True), [], count()
    context.on("weberror", lambda event: faults.append(event.error.stack))
    context.on("console", lambda event: event.type == "error" and faults.append(event.text))
    context.on("request", lambda event: event.url.startswith("file:") or faults.append(event.url))

    def show(*records, size=(1280, 720), script=None):
        path = tmp_path / f"report-{next(numbers)}.html"
        with path.open("wb") as file:
            report.write(records, file)
        page = context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        if script:
            page.add_init_script(script)
        page.goto(path.as_uri())
        return Reader(page)

    yield show
    context.close()
    assert faults == []


@pytest.fixture
def news(result):
    records = [
        result(
            "“{Inès O’Brien 0.99|It isn’t safe,}” [she] said. “{+|We found cracks.}”\n"
            "Wrobel said {~Tomasz Wrobel 0.796|that repairs would take months}.\n"
            "“{Tomasz Wrobel 0.42, Inès O’Brien 0.4|Who pays?}”\n"
            "“{a spokesman|No comment.}”",
            meta={"title": "Bridge closes", "link": "https://courier.example/a"},
            Inès={"description": "mayor", "aliases": ["Nessa"]},
            Tomasz={"organization": "Harbour Works"},
        ),
        result(
            "“{Ms. O’Brien 0.8|A ferry will run.}”\n“{Priya Raman 0.6|I don't believe it.}”\n"
            + "“{a spokesman|Nothing to add.}”\n" * 5,
            id="a2",
            meta={"title": "Free ferry"},
            Ms={"description": "mayor"},
        ),
    ]
    for record in records:
        apply_threshold(record, 0.5)
    return records


@pytest.fixture
def book(result):
    """Chapters of a hundred lines. Zed speaks twice, late, and every tenth line is doubtful."""

    def line(n):
        name = "Zed" if n in (650, 901) else ("Ann", "Tom")[n % 2]
        chance = 0.9 if n % 10 else 0.79 - n / 10_000
        heading = "" if n % 100 else f"Chapter {n // 100 + 1}\n\n"
        return f"{heading}“{{{name} {chance:.4f}|Line {n} is said.}}”\n\nPassage {n} is told.\n\n"

    return result("".join(map(line, range(1000))), id="book.txt")
