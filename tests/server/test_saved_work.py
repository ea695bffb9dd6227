"""The workbench loses no work, in a browser."""

import json
import re
import shutil

import pytest
from browsing import DESKTOP, add, paste, press, shown
from playwright.sync_api import expect
from support import ARABIC, FERRY, FLOOD, ROOT
from support.serving import serving

expect.set_options(timeout=60_000)
STORED = json.loads((ROOT / "tests/released/browser-storage-1.json").read_text())
STORED_BY_0_3 = json.loads((ROOT / "tests/released/browser-storage-2.json").read_text())


def port_of(address):
    return address.split(":")[2].strip("/")


def test_dropped_and_pasted_work_outlives_the_server(browse):
    with serving() as address:
        page = browse(address, **DESKTOP)
        transfer = page.evaluate_handle(
            "text => { const t = new DataTransfer(); t.items.add(new File([text], 'a.json')); return t; }",
            json.dumps(ARABIC),
        )
        page.dispatch_event("#welcome", "drop", {"dataTransfer": transfer})
        shown(page)
        assert page.locator(".summary").bounding_box()["x"] > page.locator(".sources").bounding_box()["x"]  # fmt: skip
        press(page, "Paste text")
        page.get_by_role("textbox").fill("وصلت المساعدات إلى البلدة صباح اليوم.")
        page.reload()
        press(page, "Paste text")
        press(page, "Add")
        expect(page.locator(".source")).to_have_count(3)
        before = shown(page)
    press(page, "Drop sentence 1")
    expect(page.locator("#trouble")).to_contain_text("does not answer")
    with serving(port=port_of(address)):
        page.reload()
        assert [line for line in shown(page) if line in before] == before[1:]


def test_one_tab_does_not_overwrite_another(browse, server):
    first = browse(server, **DESKTOP)
    shown(first)
    second = browse(server, beside=first)
    paste(second, FLOOD[0])
    second.close()
    first.get_by_label("Coverage").check()
    third = browse(server, beside=first)
    for page in (first, third):
        expect(page.locator(".sources")).to_contain_text(FLOOD[0])
        expect(page.get_by_label("Coverage")).to_be_checked()


def test_undo_in_one_tab_leaves_what_another_pasted(browse, server):
    first = browse(server, **DESKTOP)
    lines = shown(first)
    press(first, "Drop sentence 1")
    shown(first)
    second = browse(server, beside=first)
    paste(second, FLOOD[0])
    second.close()
    expect(first.locator(".sources")).to_contain_text(FLOOD[0])
    press(first, "Undo")
    assert lines[0] in shown(first)
    assert FLOOD[0] in first.text_content(".sources")
    expect(first.get_by_role("button", name="Undo")).to_be_disabled()


def test_files_that_the_server_did_not_take_are_listed_until_added_or_given_up(browse, server):
    page = browse(server, **DESKTOP)

    def add_while_down(name, text):
        page.route("**/workbench/files*", lambda route: route.abort())
        add(page, {name: text.encode()})
        expect(page.locator("#held")).to_contain_text(name)
        page.unroute_all()

    shown(page)
    add_while_down("a.txt", FLOOD[0])
    press(page, "Add now")
    expect(page.locator(".sources")).to_contain_text(FLOOD[0])
    expect(page.locator("#held")).to_be_hidden()
    add_while_down("b.txt", FLOOD[1])
    press(page, "Start over")
    expect(page.locator("#held")).to_be_hidden()
    page.reload()
    paste(page, FLOOD[2])
    assert shown(page) == [FLOOD[2]]


def test_a_served_folder_may_change(browse, tmp_path, save):
    shutil.copytree(FERRY, folder := tmp_path / "ferry")
    with serving(folder) as address:
        page = browse(address, **DESKTOP)
        paste(page, FLOOD[0])
        shown(page)
        press(page, "Drop sentence 2")
        shown(page)
        press(page, "Move sentence 2 up")
        shown(page)
        press(page, "Remove this source: Ferry capsizes off Port Alder, at least 9 dead")
        before, count = shown(page), page.locator(".source").count()
    save("ferry/new.txt", FLOOD[1])
    for path in sorted(folder.iterdir())[:2]:
        path.write_text(f"{path.read_text()}\n{FLOOD[2]}\n")
    with serving(folder, port=port_of(address)):
        press(page, "Keep sentence 1")  # with no reload
        expect(page.locator(".source")).to_have_count(count + 1)
        assert shown(page) == before
        assert all(text in page.text_content(".sources") for text in FLOOD[:3])
        expect(page.locator("#problems")).to_be_hidden()
        expect(page.locator("#unseen")).to_contain_text("newer than your edits")


def test_a_reload_only_delays_the_files_that_were_being_added(browse, server):
    page = browse(server, **DESKTOP)
    shown(page)
    count = page.locator(".source").count()
    page.route("**/workbench/files*", lambda route: None)
    with page.expect_request("**/workbench/files*"):
        add(page, {f"{n}.txt": text.encode() for n, text in enumerate(FLOOD)})
    page.evaluate(
        "remember('localStorage', ARRIVING, [...arriving(), {name: 'late.txt', key: 'x'}])"
    )
    page.reload()
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    expect(page.locator(".source")).to_have_count(count + len(FLOOD))
    expect(page.locator("#problems")).to_contain_text("late.txt: the page was closed")


def restore(page, address, stored, storages):
    # A call that is left halfway stops its worker, and another would have to start.
    page.wait_for_selector("body:not(.busy) :is(.pick, #welcome:not([hidden]))")
    page.goto(f"{address}openapi.json")
    page.evaluate(
        """async ([stored, storages]) => {
            for (const name of ["localStorage", "sessionStorage"]) window[name].clear();
            for (const name of storages) Object.assign(window[name], stored[name]);
            const request = indexedDB.open("nutgraf");
            request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "key" });
            await new Promise((done) => (request.onsuccess = done));
            const transaction = request.result.transaction("files", "readwrite");
            for (const file of stored.files) transaction.objectStore("files").put({ ...file, data: new Blob([file.data]) });
            await new Promise((done) => (transaction.oncomplete = done));
        }""",
        [stored, storages],
    )
    page.goto(address)


@pytest.mark.parametrize("name", STORED)
def test_what_0_2_stored_opens_whole(browse, name):
    stored = STORED[name]
    with serving(*stored["paths"]) as address:
        for storages in (["localStorage"], ["localStorage", "sessionStorage"]):
            restore(page := browse(f"{address}", **DESKTOP), address, stored, storages)
            for _ in range(2):
                summary = " ".join(shown(page))
                assert "Divers found the bell" in summary
                assert stored["term"].casefold() in summary.casefold()
                assert stored["dropped"] in page.inner_text("#choices")
                assert stored["removed"] not in page.locator(".headline").all_text_contents()
                assert page.input_value("#amount") == "130"
                expect(page.locator("#problems")).to_be_hidden()
                page.reload()
        shown(page)
        press(page, "Undo")
        press(page, "Undo")
        expect(page.locator(".sources")).to_contain_text(stored["removed"])


def moved_here(stored, name):
    """Work is stored under a hash of its folder's whole path, which differs between checkouts."""
    storages = {
        storage: {
            re.sub("[0-9a-f]{12}$", name, key): value for key, value in stored[storage].items()
        }
        for storage in ("localStorage", "sessionStorage")
    }
    return stored | storages


@pytest.mark.parametrize("name", STORED_BY_0_3)
def test_what_0_3_stored_opens_whole(browse, chat, name):
    stored = STORED_BY_0_3[name]
    with serving(*stored["paths"], "--editor", "m") as address:
        page = browse(address, **DESKTOP)
        if stored["paths"]:
            stored = moved_here(stored, page.evaluate("opening.name"))
        for storages in (["localStorage"], ["localStorage", "sessionStorage"]):
            restore(page, address, stored, storages)
            assert shown(page) == stored["shown"]
            assert stored["dropped"] in page.inner_text("#choices")
            assert stored["removed"] not in page.locator(".headline").all_text_contents()
            assert page.input_value("#amount") == stored["amount"]
            assert ("Chosen by the editor" in page.inner_text("#result")) == stored["by_editor"]
            assert not page.locator(".notice:visible").count()
        press(page, "Undo")
        expect(page.locator(".sources")).to_contain_text(stored["removed"])


def test_what_0_2_stored_for_other_files_is_left_for_them(browse):
    with serving("data/news/painting") as address:
        restore(page := browse(address), address, STORED["folder"], ["localStorage"])
        shown(page)
        assert "Divers" not in page.text_content(".sources")
        assert (
            STORED["folder"]["localStorage"].items() <= page.evaluate("({...localStorage})").items()
        )
