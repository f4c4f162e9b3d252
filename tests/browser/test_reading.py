import json
from pathlib import Path

from spacy_quotes.io.writing import report

HOSTILE = "</script><!--<img src=x onerror=alert(1)> &amp; \"'"
PHONE = (360, 640)


def test_search_finds_words_names_aliases_and_roles(show, news):
    page = show(*news)
    page.view("Quotes")
    hers = ["It isn’t safe,", "We found cracks.", "A ferry will run."]
    for words, found in {
        "ISN'T": hers[:2],
        "don’t": ["I don't believe it."],
        "ines o'brien": hers,
        "obrien": hers,
        "nessa": hers,
        "mayor ferry": hers[2:],
        "harbour": ["that repairs would take months", "Who pays?"],
        "racks": [],
        "(": [],
    }.items():
        page.search(words)
        assert page.texts("#rows mark") == found, words
    assert page.texts("#empty") == ["No quote matches “(”. Clear the filters"]
    page.click("#empty button")
    assert page.input_value("#search") == ""
    page.search("crack")
    assert page.texts(".hit") == ["cracks"]


def test_a_split_quote_is_not_run_together(show, news):
    page = show(*news)
    page.view("Quotes")
    assert page.texts(".line p")[0].startswith("“It isn’t safe, […] We found cracks.”")
    page.click(".note")
    assert page.texts("#editor-quote") == ["“It isn’t safe, […] We found cracks.”"]


def test_doubt_shows_in_the_text_and_is_queued_lowest_first(show, news):
    page = show(*news)
    doubtful = ["Who pays?", "I don't believe it.", "that repairs would take months"]
    assert sorted(page.texts("#rows mark.doubtful")) == sorted(doubtful)
    assert "Perhaps Tomasz Wrobel direct · 42% · below threshold" in page.texts(".note")
    page.view("Doubtful 3")
    assert page.texts("#rows mark:not(.faint)") == doubtful
    assert "Wrobel said that repairs" in page.texts("section")[0]


def test_percentages_agree_with_the_filter(show, news):
    page = show(*news)
    page.view("Quotes")
    assert "indirect · 79% · context" in page.texts(".note span")
    for least, count in (("42", 11), ("43", 10), ("79", 9), ("80", 8), ("81", 7)):
        page.fill("#least", least)
        assert page.locator(".note").count() == count
        assert page.texts(".chip") == [f"Confidence {least}% or more"]


def test_a_person_has_one_bar_scaled_to_the_named(show, news):
    page = show(*news)
    assert page.bars() == [("Inès O’Brien", 2), ("Tomasz Wrobel", 1), ("Priya Raman", 1)]
    assert page.texts("#pools button") == ["Unnamed sources 6", "No known speaker 1"]
    widths = [page.locator(each).first.bounding_box()["width"] for each in (".bar", ".bar i")]
    assert widths[0] == widths[1]


def test_a_mere_candidate_splits_no_bar(show, result):
    texts = ("{Nils Aker|Yes.}", "{Mr. Aker|No.}", "{Ida Moe 0.6, Eric Aker 0.3|Why?}")
    page = show(*(result(text, id=n) for n, text in enumerate(texts)))
    assert page.bars() == [("Nils Aker", 2), ("Ida Moe", 1)]


def test_no_two_speakers_of_a_document_share_a_colour(show, result):
    names = [
        f"{given} {family}"
        for given in ["Ann", "Bob", "Cy", "Di", "Ed"]
        for family in ["Ash", "Birch", "Cole", "Dunn", "Eng"]
    ]
    crowd = " ".join(f"“{{{name}|Yes.}}”" for name in [*names, "a waiter", "a porter"])
    page = show(result(crowd), result("“{Zed|No.}” " * 3, id="a2"))
    colours = (
        page.locator("#rows .line")
        .first.locator("mark")
        .evaluate_all("marks => marks.map((mark) => getComputedStyle(mark).borderBottomColor)")
    )
    assert len(set(colours)) == 27


def test_a_person_leads_to_their_quotes(show, book):
    page = show(book)
    assert page.locator("#rows > *").count() < 200  # of 2,000
    page.choose("Zed")
    assert (page.current(), page.texts("#position")) == ("Line 650 is said.", ["1 of 2"])
    page.click("#next")
    assert (page.current(), page.texts("#position")) == ("Line 901 is said.", ["2 of 2"])
    page.click("#next")
    assert page.texts("#message") == ["There is no later quote with these filters."]
    page.click("#previous")
    assert page.current() == "Line 650 is said."
    assert page.texts("#contents .who") == ["book.txt", "Chapter 7", "Chapter 10"]


def test_a_listed_quote_leads_to_its_context_and_back(show, book):
    page = show(book)
    for view in ("Quotes", "Doubtful"):
        page.view(view)
        page.scroll(900)
        row = page.locator("#rows > :has(.in-text)").nth(20 if view == "Quotes" else 4)
        words = row.locator("mark:not(.faint)").inner_text()
        row.locator(".in-text").hover()
        place = page.top_row()
        row.locator(".in-text").click()
        assert page.current() == words
        assert page.is_in_sight(f"text=Passage {words.split()[1]} is told.")
        page.go_back()
        assert page.top_row() == place


def test_filters_and_place_survive_views_reload_and_back(show, book):
    page = show(book)
    page.choose("Tom")
    page.uncheck("[value=mixed]")
    page.click("#contents >> text=Chapter 6")
    assert page.top_row() == ["Chapter 6", 0]
    assert page.texts("#contents [aria-current=true] .who") == ["Chapter 6"]
    page.scroll(333)
    place, chips = page.top_row(), ["Tom", "Only direct and indirect"]
    page.view("Quotes")
    assert page.top_row()[0].startswith("“Line 50")
    page.view("Doubtful")
    page.view("Text")
    assert page.top_row() == place
    page.reload()
    assert (page.top_row(), page.texts(".chip")) == (place, chips)
    assert not page.is_checked("[value=mixed]")
    page.click("text=Clear all")
    assert page.texts(".chip") == []
    page.go_back()
    assert (page.top_row(), page.texts(".chip")) == (place, chips)


def test_scrolling_up_from_a_jump_reaches_the_start_without_a_gap(show, book):
    page = show(book)
    page.click("#contents >> text=Chapter 2")
    while page.evaluate("scrollY"):
        page.scroll(-1200)
    told = [text for text in page.texts(".line p") if text.startswith("Passage")]
    assert told[:100] == [f"Passage {n} is told." for n in range(100)]
    assert page.top_row()[0] == "book.txt"


def test_a_mistyped_address_opens_the_report(show, news):
    page = show(*news)
    page.goto(page.url + '#view=x&person=Gone&least=no&at=9.9&quote="]&types=direct,y')
    assert page.texts(".chip") == ["Only direct"]
    page.keys("n")
    assert page.current() == "It isn’t safe,"


def test_evidence_is_explained(show, news):
    page = show(*news)
    assert "weaker ones point to this person" in page.get_attribute(".note", "title")
    page.keys("?")
    assert page.texts("#evidence dt:visible") == ["context", "correction", "below threshold"]


def test_markup_stays_text(show, result):
    meta = {"title": HOSTILE, "author": HOSTILE, "link": "javascript:alert(1)"}
    record = result(f"{HOSTILE} “{{Ann|{HOSTILE}}}”", id=HOSTILE, meta=meta)
    record["speakers"][0] |= {"name": HOSTILE, "description": HOSTILE, "aliases": [HOSTILE]}
    record["quotes"][0] |= {"evidence": HOSTILE, "confidence": 0.1}
    record["chapters"] = [{"title": HOSTILE, "start": 0}]
    page = show(record, {"format": 1, "id": "b", "error": HOSTILE})
    page.click("#chart button")
    page.search(HOSTILE)
    for view in ("Quotes", "Doubtful", "Text"):
        page.view(view)
        assert page.texts("#rows mark") == page.texts(".note > b") == [HOSTILE]
        page.click(".note")
        assert page.locator("img, a").count() == 0
        page.keys("Escape")


def test_offsets_hold_beyond_the_basic_plane(show, result):
    page = show(
        result("😀😀\n\nChapter 1\n\n𝒜 “{Ann|Good 👩‍👩‍👧 day,}” [she] said. “{+|𠮷 yes.}” 🎉")
    )
    assert page.texts("#rows mark, .source") == ["Good 👩‍👩‍👧 day,", "she", "𠮷 yes."]
    assert page.texts("#rows h3") == ["Chapter 1"]
    page.keys("n", "x")
    (line,) = page.saved()
    assert (line["before"], line["after"]) == ("😀😀 Chapter 1 𝒜 “", "” 🎉")


def test_records_of_the_first_release_are_shown(show):
    records = list(report.read(Path(__file__).parents[1] / "formats/1/resume/out.html"))
    assert "candidates" not in json.dumps(records)
    page = show(*records)
    quote = records[0]["quotes"][0]
    page.keys("n", "1")
    assert page.saved()[0]["speaker"] == quote["speaker"]["name"]


def test_an_empty_report_says_so(show):
    page = show()
    page.keys("n", "u")
    assert page.texts("#empty") == ["There are no documents."]


def test_on_a_phone_the_text_comes_first(show, book):
    page = show(book, size=PHONE)
    assert page.locator("#rows").bounding_box()["y"] < 100
    assert not page.is_visible("#panel")
    page.click("text=Browse")
    page.choose("Zed")
    assert not page.is_visible("#panel")
    assert page.current() == "Line 650 is said."
    page.click("mark.current")
    quote, editor = (page.locator(each).bounding_box() for each in ("mark.current", "#editor"))
    assert quote["y"] + quote["height"] <= editor["y"]
    page.click("#editor .choice:has-text('Tom')")
    for view in ("Quotes", "Doubtful", "Text"):
        page.view(view)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert page.saved()[0]["speaker"] == "Tom"
