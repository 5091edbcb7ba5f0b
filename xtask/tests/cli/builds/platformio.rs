//! Tests the script that `script platformio` prints, under PlatformIO's own build engine.
//!
//! PlatformIO would download SCons and a platform. The test gives it the SCons that is installed
//! beside it, and a platform for the desktop's compiler.

use std::process::Command;

use super::cmake::{MAIN, write_art};
use crate::project::{Project, Run};

const PLATFORM: &str = r#"{"name": "desktop", "title": "Desktop", "version": "1.0.0"}"#;
const BUILDER: &str = r#"from SCons.Script import Default, DefaultEnvironment
env = DefaultEnvironment()
Default(env.BuildProgram())
"#;
/// The version is the one that the PlatformIO of `.ci/tools.sh` asks for.
const SCONS: &str = r#"{"type": "tool", "name": "tool-scons", "version": "4.41101.0",
    "spec": {"owner": "platformio", "name": "tool-scons"}}"#;

fn project() -> Project {
    let project = Project::empty();
    project.write("core/platforms/desktop/platform.json", PLATFORM);
    project.write("core/platforms/desktop/builder/main.py", BUILDER);
    project.write("core/packages/tool-scons/.piopm", SCONS);
    project.write("core/packages/tool-scons/package.json", SCONS);
    project
        .write("core/packages/tool-scons/scons.py", "import SCons.Script\nSCons.Script.main()\n");
    let settings = format!(
        "[env:desktop]\nplatform = desktop\nextra_scripts = pre:gridsprite.py\ncustom_gridsprite = {}\n",
        env!("CARGO_BIN_EXE_gridsprite")
    );
    project.write("a game/platformio.ini", settings);
    project.write("a game/gridsprite.py", project.run("script platformio").exits(0).stdout);
    write_art(&project, "a game");
    project
}

fn build(project: &Project) -> Run {
    let mut command = Command::new("pio");
    command.arg("run").current_dir(project.path("a game"));
    command.env("PLATFORMIO_CORE_DIR", project.path("core"));
    command.env("PLATFORMIO_SETTING_ENABLE_TELEMETRY", "no");
    Run::of(command.env("PLATFORMIO_DISABLE_UPGRADE_CHECK", "true"))
}

fn printed(project: &Project) -> String {
    Run::of(&mut Command::new(project.path("a game/.pio/build/desktop/program"))).exits(0).stdout
}

#[test]
#[ignore = "needs PlatformIO: `.ci/run builds`"]
fn changed_art_is_compiled_and_a_fault_stops_the_build() {
    let project = project();
    project.write("a game/src/main.c", MAIN);
    build(&project).exits(0);
    assert_eq!(printed(&project), "2");
    assert!(!project.path("a game/generated").exists());
    assert!(!build(&project).exits(0).stdout.contains("Compiling"));

    project.write("a game/art/new ball.txt", "o\n");
    build(&project).exits(0);
    assert_eq!(printed(&project), "2 1");
    project.write("a game/art/kite.txt", "o?\n");
    build(&project).exits(1).says("kite.txt:1:2");
}

#[test]
#[ignore = "needs PlatformIO: `.ci/run builds`"]
fn generated_c_is_linked_and_finds_the_library_that_it_includes() {
    let project = project();
    project.edit("a game/assets.toml", "format = 'c'", "format = 'lvgl'");
    project.write("a game/lib/lvgl/lvgl.h", include_str!("../formats/readers/lvgl.h"));
    let main = MAIN.replace("ASSETS_THINGS_KITE_WIDTH", "(int)assets_things_kite.header.w");
    project.write("a game/src/main.c", main);
    build(&project).exits(0);
    assert_eq!(printed(&project), "2");
}
