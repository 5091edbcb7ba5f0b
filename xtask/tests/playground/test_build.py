"""Tests `cargo xtask playground` itself. `.ci/run studio` runs this once it has built the site.

The tests take the `xtask` program from `$XTASK`, and the site from `$PLAYGROUND`.
"""

import os
import shutil
import subprocess
from pathlib import Path


def build(folder, *flags, **variables):
    return subprocess.run(
        [os.environ["XTASK"], "playground", "-o", folder, *flags],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        check=False,
    )


def files_in(folder):
    paths = [it for it in folder.rglob("*") if it.is_file()]
    return {it.relative_to(folder).as_posix(): it.read_bytes() for it in paths}


def test_a_new_build_removes_the_old_one_and_nothing_of_the_users(tmp_path):
    site = Path(os.environ["PLAYGROUND"])
    [deployment] = site.glob("site-*")
    shutil.copytree(deployment, tmp_path / "site-0123abcd")
    mine = {
        "CNAME": b"example.com\n",
        "site-0123abcd/main.js": b"// Edited.\n",
        "site-0123abcd/notes.txt": b"Added.\n",
    }
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)

    assert build(tmp_path).returncode == 0
    assert files_in(tmp_path) == files_in(site) | mine
    assert not any(it.is_dir() for it in (tmp_path / "site-0123abcd").iterdir())


def test_a_page_of_the_users_is_replaced_only_by_force(tmp_path):
    (tmp_path / "index.html").write_text("Mine.")
    refused = build(tmp_path)
    assert refused.returncode == 1 and "error[overwrite]" in refused.stderr
    assert [it.name for it in tmp_path.iterdir()] == ["index.html"]
    assert (tmp_path / "index.html").read_text() == "Mine."

    assert build(tmp_path, "--force").returncode == 0
    assert "gridsprite" in (tmp_path / "index.html").read_text()


def test_a_toolchain_without_the_target_is_told_how_to_add_it(tmp_path):
    rustc = tmp_path / "rustc"
    rustc.write_text(f"#!/bin/sh\necho '{tmp_path}/absent'\n")
    rustc.chmod(0o755)
    refused = build(tmp_path / "site", RUSTC=str(rustc))
    assert refused.returncode == 1
    assert "run `rustup target add wasm32-unknown-unknown`" in refused.stderr
    assert not (tmp_path / "site").exists()
