from copy import deepcopy

from spacy_quotes.io.correcting import Corrections

NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})"


def applied(path, records):
    corrections = Corrections(path)
    return [corrections.apply(deepcopy(record)) for record in records]


def speakers(record):
    return [quote["speaker"] and quote["speaker"]["name"] for quote in record["quotes"]]


def correct(page, words, name=None):
    page.click(f"#rows mark:has-text('{words}')")
    if name:
        page.keyboard.type(name)
        page.keys("Enter")
    else:
        page.click("#reject")


def test_saved_corrections_do_what_the_page_showed(show, news):
    news[1]["id"] = 2**60 + 1
    page = show(*news)
    correct(page, "Who pays", "nessa")
    correct(page, "No comment")
    correct(page, "A ferry", "Nils Aker")
    correct(page, "believe", "wrobel")  # who speaks only in the other document
    assert page.bars() == [("Inès O’Brien", 2), ("Tomasz Wrobel", 2), ("Nils Aker", 1)]
    assert page.texts("#save") == ["Save 4 corrections"]
    page.saved()
    first, second = applied(page.file, news)
    assert speakers(first) == ["Inès O’Brien", "Tomasz Wrobel", "Inès O’Brien"]
    assert speakers(second)[:2] == ["Nils Aker", "Tomasz Wrobel"]
    assert show(first, second).bars() == page.bars()


def test_one_of_many_equal_lines_is_corrected(show, result):
    record = result("“{Ann|No.}” She said so.\n\n" * 30)
    page = show(record)
    page.locator("#rows mark").nth(14).click()
    page.keyboard.type("Tom")
    page.keys("Enter")
    page.saved()
    assert speakers(*applied(page.file, [record])) == ["Ann"] * 14 + ["Tom"] + ["Ann"] * 15


def test_files_of_one_name_are_corrected_apart(show, result):
    text = "“{Ann|We will run a ferry from Monday.}”"
    records = [result(text, id=f"/home/me/{month}/story.txt") for month in ("jan", "feb")]
    page = show(*records)
    assert page.texts("#contents .who") == ["jan/story.txt", "feb/story.txt"]
    correct(page, "ferry", "Tom")
    page.saved()
    assert list(map(speakers, applied(page.file, records))) == [["Tom"], ["Ann"]]


def test_a_name_is_offered_once(show, result):
    record = result("“{a man 0.5, a twin 0.4|Who is there?}”")
    record["others"][0]["name"] = "a man"
    page = show(record)
    page.view("Doubtful")
    page.click("text=Someone else")
    assert page.texts(".actions .choice b") == page.texts("#editor .choice b") == ["a man"]


def test_the_queue_is_worked_through_by_keyboard(show, news):
    page = show(*news)
    page.keys("Tab", "Tab", "Tab", "Enter", "n")
    assert page.current() == "Who pays?"
    page.keys("2")
    assert page.current() == "I don't believe it."
    page.keys("x", "u")
    assert page.current() == "I don't believe it."
    page.keys("Enter", "Escape", "1", "Enter", "ArrowDown", "ArrowDown", "Enter")
    assert page.texts("#doubts") == ["0"]
    page.keys("t", "/", "Tab", "Tab", "Tab")
    assert page.current() == "that repairs would take months"
    lines = page.saved(lambda: page.keys("Enter"))
    assert [each["speaker"] for each in lines] == ["Inès O’Brien", "Inès O’Brien", "Priya Raman"]


def test_a_stray_key_or_a_double_click_corrects_nothing_more(show, news):
    page = show(*news)
    page.view("Doubtful")
    page.keys("x", "1")
    assert not page.is_visible("#save")
    page.dblclick(".actions .choice")
    assert page.texts("#save") == ["Save 1 correction"]


def test_corrections_outlast_a_reload_and_a_longer_report(show, news):
    page = show(news[1])
    correct(page, "believe", "Nils Aker")
    page.reload()
    assert ("Nils Aker", 1) in page.bars()
    longer = show(*news)
    longer.check("#corrected")
    assert longer.texts(".note:not(.faint)") == ["Nils Aker direct · ✓ corrected"]
    correct(longer, "A ferry")
    page.wait_for_selector("text=Save 2")


def test_a_later_correction_in_the_results_wins(show, news, tmp_path):
    correct(show(*news), "believe", "Nils Aker")
    (tmp_path / "a").write_text('{"id": "a2", "text": "I don\'t believe it.", "speaker": "Zed"}')
    assert show(*applied(tmp_path / "a", news)).saved()[0]["speaker"] == "Zed"


def test_saving_again_keeps_the_earlier_corrections(show, news):
    page = show(*news)
    correct(page, "No comment")
    correct(page, "Who pays", "Priya")
    earlier = page.saved()
    page.evaluate("localStorage.clear()")
    later = show(*applied(page.file, news))
    assert later.saved() == earlier
    correct(later, "No comment", "Nils Aker")
    later.saved()
    assert speakers(applied(later.file, news)[0])[2:] == ["Priya Raman", "Nils Aker"]


def test_they_can_join_a_file_for_other_documents(show, news, tmp_path):
    def join():
        with page.expect_file_chooser() as chooser:
            page.click("#add-to-file")
        chooser.value.set_files(tmp_path / "old")

    page = show(*news)
    correct(page, "Who pays", "Priya")
    correct(page, "No comment")
    page.saved()
    other = b'{"id": "z", "text": "Hi", "not_quote": true}\r\n'
    (tmp_path / "old").write_bytes(b"\xef\xbb\xbf" + other + page.file.read_bytes())
    page.keys("u")
    page.reload()
    assert page.locator("#save.unsaved").count() == 1
    assert [each["text"] for each in page.saved(join)] == ["Hi", "Who pays?"]
    (tmp_path / "old").write_bytes(other.replace(b"Hi", b"Caf\xe9"))
    join()
    page.wait_for_selector("text=Nothing was saved: old is not a corrections file in UTF-8.")


def test_without_storage_leaving_is_questioned_until_saved(show, news):
    page, asked = show(*news, script=NO_STORAGE), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    correct(page, "No comment")
    page.saved()
    page.reload()
    assert asked == []
    correct(page, "No comment")
    page.reload()
    assert asked == ["beforeunload"]
