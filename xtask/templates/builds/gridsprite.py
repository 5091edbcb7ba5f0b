"""From `gridsprite script platformio`. Generates assets before each build.

    extra_scripts = pre:gridsprite.py
    custom_gridsprite_manifest = assets.toml    ; the default
    custom_gridsprite = gridsprite              ; the program, if it is not on the PATH

The outputs go to the build folder. Each becomes a library there, so PlatformIO compiles it
once a source includes its header, and finds the libraries that it includes in turn.
"""

import subprocess
import sys
from pathlib import Path

from SCons.Script import DefaultEnvironment


def generate(program: str, manifest: Path, work: Path) -> list[Path]:
    """Runs `gen`, and gives every output file."""
    stamp = work / "files.txt"
    paths = ["--manifest", manifest, "--out-dir", work / "out", "--stamp", stamp]
    try:
        subprocess.run([program, "gen", *map(str, paths)], check=True)
    except OSError as error:
        sys.exit(f"error: cannot run `{program}`: {error.strerror}")
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    return [Path(line) for line in stamp.read_text(encoding="utf-8").splitlines()]


env = DefaultEnvironment()
if not env.IsCleanTarget():
    manifest = env.GetProjectOption("custom_gridsprite_manifest", "assets.toml")
    files = generate(
        program=env.GetProjectOption("custom_gridsprite", "gridsprite"),
        manifest=Path(env.subst("$PROJECT_DIR"), manifest),
        work=Path(env.subst("$BUILD_DIR"), "gridsprite"),
    )
    libraries = {file.parent for file in files if file.suffix == ".h"}
    env.Prepend(LIBSOURCE_DIRS=sorted({str(library.parent) for library in libraries}))
