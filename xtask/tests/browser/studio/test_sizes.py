"""Tests the Sizes view."""

import json

from playwright.sync_api import expect
from session import make_project


def test_the_figures_are_the_command_lines(studio):
    page = studio.open(view="sizes")
    [output] = json.loads(studio.run("sizes", "--json").stdout)["outputs"]
    expect(page.locator(".total")).to_have_text(f"{output['bytes']:,} bytes")
    for group in output["groups"]:
        row = page.locator(".group > .size-row", has_text=group["name"]).first
        expect(row.locator(".bytes")).to_have_text(f"{group['bytes']:,}")

    pieces = page.locator("details", has_text="pieces")
    pieces.locator("summary").press("Enter")
    expect(pieces.locator(".assets .name", has_text="knight")).to_be_visible()
    assets = [int(it) for it in pieces.locator(".assets .bytes").all_inner_texts()]
    assert sum(assets) == output["groups"][0]["bytes"]


def test_a_broken_budget_leads_to_its_bar(server):
    make_project("chess", server.folder)
    manifest = server.text("assets.toml")
    budget = manifest.replace('name = "pieces"', 'name = "pieces"\nmax_bytes = 100')
    (server.folder / "assets.toml").write_text(budget)
    page = server.open()
    page.get_by_role("button", name="over its 100").click()
    expect(page.locator("summary", has_text="pieces")).to_contain_text("over its 100")
