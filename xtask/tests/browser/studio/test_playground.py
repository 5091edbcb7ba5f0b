"""Tests what only the playground has: its site, its storage, its workers and its downloads."""

import gzip
import shutil
import zipfile

from PIL import Image
from playground_session import site
from playwright.sync_api import expect
from session import TEMPLATES, files_in, make_project

MOST_BYTES_TO_FIRST_PICTURE = 3_000_000


def manifest_field(page):
    page.get_by_role("button", name="Files", exact=True).click()
    return page.get_by_role("textbox", name="assets.toml")


def append(page, text):
    """Types at the end of the manifest."""
    field = manifest_field(page)
    field.fill(field.input_value() + text)
    expect(page.locator(".unsaved")).to_have_text("1 edited file")
    page.keyboard.press("Escape")
    expect(page.locator("main")).to_have_attribute("data-busy", "false")


def manifest(page):
    text = manifest_field(page).input_value()
    page.keyboard.press("Escape")
    return text


def expect_project(page, name):
    expect(page.get_by_role("button", name=f"Project: {name}")).to_contain_text(name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def switch(playground, name):
    playground.projects().get_by_text(name, exact=True).click()
    expect_project(playground.page, name)


def reload(playground):
    playground.page.once("dialog", lambda dialog: dialog.accept())
    playground.page.reload()
    playground.settle()


def second_tab(playground):
    tab = playground.context.new_page()
    tab.goto(playground.page.url)
    expect(tab.locator("main")).to_have_attribute("data-busy", "false")
    return tab


def test_the_first_picture_is_small_and_comes_from_one_deployment(playground, capsys):
    page = playground.page
    page.goto(playground.address)
    expect(page.locator("main img.picture").first).to_be_visible()
    expect_project(page, "chess")

    served = set(playground.host.served)
    size = sum(len(gzip.compress(it.read_bytes(), 6)) for it in served)
    with capsys.disabled():
        print(f"\n{size:,} bytes in {len(served)} files, gzipped, to the first picture")
    assert size <= MOST_BYTES_TO_FIRST_PICTURE

    [deployment] = site().glob("site-*")
    in_site = [it for it in served if it.is_relative_to(site())]
    others = {it.name for it in in_site if not it.is_relative_to(deployment)}
    assert others <= {"index.html", "icon.svg"}
    policy = page.locator("meta[http-equiv=Content-Security-Policy]")
    assert policy.get_attribute("content").startswith("default-src 'self';")


def test_a_view_that_cannot_be_fetched_leaves_the_open_one(playground):
    page = playground.open()
    page.route("**/views/sizes/view.js", lambda route: route.abort())
    page.get_by_role("link", name="sizes").click()
    expect(page.get_by_text("That view could not be loaded")).to_be_visible()
    expect(page.locator("main .themes")).to_be_visible()
    playground.settle()


def test_each_project_keeps_its_edits_across_a_switch_and_a_reload(playground):
    page = playground.open(view="sizes")
    append(page, "# In chess.\n")
    names = playground.projects().locator("strong")
    expect(names).to_have_count(1 + len(TEMPLATES))
    assert sorted(names.all_inner_texts()) == sorted(["chess", *TEMPLATES])
    expect(page.locator(".cover img")).to_have_count(1 + len(TEMPLATES))
    page.keyboard.press("Escape")

    switch(playground, "sprites")
    expect(page.locator(".unsaved")).to_be_empty()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    append(page, "# In sprites.\n")
    reload(playground)
    expect_project(page, "sprites")
    assert manifest(page).endswith("# In sprites.\n")

    switch(playground, "chess")
    playground.save()
    assert playground.text("assets.toml").endswith("# In chess.\n")
    expect(page.locator(".unsaved")).to_be_empty()
    reload(playground)
    expect(page.locator(".unsaved")).to_be_empty()
    assert manifest(page).endswith("# In chess.\n")


def test_a_project_starts_afresh_only_once_that_is_confirmed(playground):
    page = playground.open("sprites", "sizes")
    append(page, "# Mine.\n")
    afresh = playground.projects().get_by_role("button", name="Start afresh: sprites")
    afresh.click()
    page.get_by_role("button", name="Keep it").click()
    expect(page.locator(".unsaved")).to_have_text("1 edited file")
    afresh.click()
    page.get_by_role("button", name="Start afresh", exact=True).click()
    expect(afresh).to_have_count(0)
    reload(playground)
    assert manifest(page) == playground.text("assets.toml")


def test_a_tab_follows_the_edits_of_another(playground):
    page = playground.open("sprites", "sizes")
    tab = second_tab(playground)
    append(page, "# First.\n")
    expect(tab.locator(".unsaved")).to_have_text("1 edited file")
    append(tab, "# Second.\n")
    reload(playground)
    assert manifest(page).endswith("# First.\n# Second.\n")


def test_two_tabs_that_both_edit_keep_both_versions(playground):
    # A tab that the browser has frozen hears nothing from the others.
    deaf = "BroadcastChannel.prototype.postMessage = () => {}"
    playground.context.add_init_script(deaf)
    page = playground.open("sprites", "sizes")
    tab = second_tab(playground)
    append(page, "# First.\n")
    append(tab, "# Second.\n")
    expect_project(tab, "sprites-2")

    original = playground.text("assets.toml")
    reload(playground)
    assert manifest(page) == f"{original}# First.\n"
    switch(playground, "sprites-2")
    assert manifest(page) == f"{original}# Second.\n"


def test_what_a_later_version_has_stored_is_left_alone(playground):
    page = playground.open("sprites", "sizes")
    use_edits = """async record => {
        const resultOf = it => new Promise(done => { it.onsuccess = () => done(it.result) });
        const [{ name }] = await indexedDB.databases();
        const database = await resultOf(indexedDB.open(name));
        const edits = database.transaction("edits", "readwrite").objectStore("edits");
        return resultOf(record ? edits.put(record, "sprites") : edits.get("sprites"));
    }"""
    later = {"version": 2, "name": "sprites", "revision": "1", "steps": ["unknown"]}
    page.evaluate(use_edits, later)
    reload(playground)
    append(page, "# Mine.\n")
    expect_project(page, "sprites-2")
    assert page.evaluate(use_edits, None) == later


def test_without_storage_it_says_so_and_goes_on(playground):
    refuse = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
    playground.context.add_init_script(refuse)
    page = playground.open("sprites", "sizes")
    expect(page.get_by_text("Not kept")).to_be_visible()
    append(page, "# Mine.\n")
    switch(playground, "chess")
    switch(playground, "sprites")
    playground.save()
    assert playground.text("assets.toml").endswith("# Mine.\n")


def test_full_storage_is_reported_until_there_is_room(playground):
    page = playground.open("sprites", "sizes")
    page.evaluate("""() => {
        const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
        window.makeRoom = () => { IDBObjectStore.prototype.put = put };
    }""")
    append(page, "# First.\n")
    expect(playground.projects()).to_contain_text("storage is full")
    page.keyboard.press("Escape")
    page.evaluate("makeRoom()")
    append(page, "# Second.\n")
    expect(page.get_by_text("Not kept")).to_have_count(0)
    reload(playground)
    assert manifest(page).endswith("# First.\n# Second.\n")


def test_one_source_or_output_can_be_downloaded(playground):
    page = playground.open("arduino", "sizes")
    dialog = playground.downloads()
    for path in ["plant/assets.h", "fonts/pixel.png"]:
        with page.expect_download() as download:
            dialog.get_by_role("button", name=f"Download {path}").press("Enter")
        assert download.value.suggested_filename == path.split("/")[-1]
        expected = (playground.folder / path).read_bytes()
        assert download.value.path().read_bytes() == expected


def test_a_broken_project_gives_its_sources_and_the_reason(playground):
    page = playground.open("sprites", "sizes")
    sources = sorted(files_in(playground.folder))
    append(page, "[[sprites]]\nname = 'lost'\nfiles = 'lost.txt'\n")
    shown = playground.downloads().get_by_role("alert").inner_text()
    page.keyboard.press("Escape")
    playground.save()
    assert sorted(files_in(playground.folder)) == sources
    assert shown.strip() in playground.run("gen", check=False).stderr


def test_a_folder_opens_without_its_history_and_can_be_removed(playground):
    page = playground.open(view="sizes")
    mine = playground.scratch / "mine"
    make_project("sprites", mine)
    (mine / ".git").mkdir()
    (mine / ".git/HEAD").write_text("ref: refs/heads/main\n")
    with page.expect_file_chooser() as chooser:
        playground.projects().get_by_role("button", name="Open a folder").click()
    chooser.value.set_files(mine)
    expect(page.get_by_text("Opened mine, without 1 file")).to_be_visible()
    reload(playground)
    playground.save()
    assert files_in(mine).items() <= files_in(playground.folder).items()

    playground.projects().get_by_role("button", name="Remove: mine").click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_text("Your own project")).to_have_count(0)
    page.keyboard.press("Escape")
    expect_project(page, "chess")


def test_a_zip_that_is_no_project_is_refused_in_place(playground):
    page = playground.open(view="sizes")
    path = playground.scratch / "photos.zip"
    path.write_text("Not a zip.")
    playground.open_zip(path)
    expect(page.get_by_role("alert")).to_contain_text("this is not a readable zip")
    page.keyboard.press("Escape")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.txt", "1")
    playground.open_zip(path)
    expect(page.get_by_role("alert")).to_contain_text("no assets.toml in photos.zip")


def test_long_work_can_be_cancelled_and_the_page_goes_on(playground):
    make_project("sprites", playground.folder)
    Image.radial_gradient("L").convert("RGB").save(playground.folder / "glow.png")
    page = playground.open(view="sizes")
    quick = manifest_field(page).input_value()
    slow = """
        [[sprites]]
        name = "glows"
        files = "glow.png"
        sizes = [6000, 6001, 6002, 6003]
        colors = 200
        dither = "floyd-steinberg"
        compress = "lz"
    """
    field = page.get_by_role("textbox", name="assets.toml")
    field.fill(quick + slow)
    activity = page.locator(".activity")
    expect(activity).to_contain_text("Checking")
    with page.workers[0].expect_event("close"):
        activity.get_by_role("button", name="Cancel").click()
    field.fill(quick)
    page.keyboard.press("Escape")
    playground.save()
    playground.run("gen", "--check")


def test_a_trap_gives_a_message_and_the_next_request_a_new_worker(playground):
    page = playground.open("sprites", "sizes")
    playground.downloads().get_by_role("button", name="Download the zip").wait_for()
    page.keyboard.press("Escape")
    # The engine's next report of progress fails as an allocation does.
    page.workers[-1].evaluate("""() => {
        const post = postMessage;
        self.postMessage = message => {
            if ("progress" in message) throw new WebAssembly.RuntimeError("unreachable");
            post(message);
        };
    }""")
    dialog = playground.downloads()
    expect(dialog.get_by_role("alert")).to_contain_text("ran out of memory")
    expect(dialog.get_by_role("button", name="Download assets.toml")).to_be_visible()
    page.keyboard.press("Escape")
    playground.save()
    playground.run("gen", "--check")


def test_a_tab_that_outlives_its_deployment_says_to_reload(playground):
    page = playground.open(view="sizes")
    playground.host.site = playground.scratch / "newer"
    shutil.copytree(
        site(), playground.host.site, ignore=shutil.ignore_patterns("site-*")
    )
    playground.projects().get_by_text("lvgl", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("reload the page")
