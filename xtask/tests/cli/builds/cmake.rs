//! Tests the function that `script cmake` prints, under real CMake.

use std::process::Command;
use std::time::Duration;

use crate::project::{Project, Run, repository};

const TOOL: &str = concat!("-DGRIDSPRITE=", env!("CARGO_BIN_EXE_gridsprite"));
const LISTS: &str = "cmake_minimum_required(VERSION 3.20)
project(game C)
include(\"${CMAKE_CURRENT_LIST_DIR}/gridsprite.cmake\")
add_executable(game main.c other.c)
gridsprite_add_assets(game MANIFEST \"my art/assets.toml\")
";
const MANIFEST: &str = "version = 1
[[sprites]]
name = 'things'
files = 'art/*.txt'
legend = '.o'
skins.default = { o = 0 }
[[outputs]]
format = 'c'
path = 'generated'
";
/// Prints the width of each sprite that there is.
pub const MAIN: &str = r#"#include <stdio.h>
#include "assets.h"
int main(void) {
    printf("%d", ASSETS_THINGS_KITE_WIDTH);
#ifdef ASSETS_THINGS_NEW_BALL_WIDTH
    printf(" %d", ASSETS_THINGS_NEW_BALL_WIDTH);
#endif
    return 0;
}
"#;

pub fn write_art(project: &Project, folder: &str) {
    project.write(&format!("{folder}/assets.toml"), MANIFEST);
    project.write(&format!("{folder}/palettes/one.hex"), "ffffff\n");
    project.write(&format!("{folder}/art/kite.txt"), "oo\n");
}

struct Build(Project);

impl Build {
    fn configure(generator: &str) -> Self {
        let project = Project::empty();
        write_art(&project, "a game/my art");
        project.write("a game/gridsprite.cmake", project.run("script cmake").exits(0).stdout);
        project.write("a game/CMakeLists.txt", LISTS).write("a game/main.c", MAIN);
        project.write("a game/other.c", "int other;\n");
        let build = Self(project);
        build.cmake(&["-S", "a game", "-B", "the 100% build", "-G", generator, TOOL]).exits(0);
        build
    }

    fn cmake(&self, arguments: &[&str]) -> Run {
        let run = Run::of(Command::new("cmake").args(arguments).current_dir(self.0.path("")));
        // The next edit must get a later date than anything that this wrote.
        std::thread::sleep(Duration::from_millis(50));
        run
    }

    /// Builds, and says which steps ran and what the program then prints.
    fn steps(&self) -> (Vec<&'static str>, String) {
        let log = self.cmake(&["--build", "the 100% build"]).exits(0).stdout;
        let steps = ["Generating assets", "main.c.o", "other.c.o"];
        let printed =
            Run::of(&mut Command::new(self.0.path("the 100% build/game"))).exits(0).stdout;
        (steps.into_iter().filter(|step| log.contains(step)).collect(), printed)
    }
}

fn nothing(printed: &str) -> (Vec<&'static str>, String) {
    (vec![], printed.to_owned())
}

fn rebuilt(printed: &str) -> (Vec<&'static str>, String) {
    (vec!["Generating assets", "main.c.o"], printed.to_owned())
}

#[test]
#[ignore = "needs CMake and Ninja: `.ci/run builds`"]
fn ninja_rebuilds_for_art_and_for_nothing_else() {
    let build = Build::configure("Ninja");
    let project = &build.0;
    let sources = project.files("a game");
    assert_eq!(build.steps().1, "2");
    assert_eq!(project.files("a game"), sources);
    assert_eq!(build.steps(), nothing("2"));

    project.write("a game/my art/art/kite.txt", "ooo\n");
    assert_eq!(build.steps(), rebuilt("3"));
    project.write("a game/my art/art/new ball.txt", "o\n");
    assert_eq!(build.steps(), rebuilt("3 1"));
    assert_eq!(build.steps(), nothing("3 1"));
    std::fs::remove_file(project.path("a game/my art/art/new ball.txt")).unwrap();
    assert_eq!(build.steps(), rebuilt("3"));
    assert_eq!(build.steps(), nothing("3"));

    project.write("a game/my art/notes.md", "").write("a game/README.md", "");
    assert_eq!(build.steps(), nothing("3"));
    project.append("a game/my art/art/kite.txt", "// The same pixels.\n");
    assert_eq!(build.steps(), (vec!["Generating assets"], "3".to_owned()));
    assert_eq!(build.steps(), nothing("3"));

    project.write("a game/my art/art/kite.txt", "o?\n");
    for _ in 0..2 {
        build.cmake(&["--build", "the 100% build"]).exits(1).says("kite.txt:1:2");
    }
    project.write("a game/my art/art/kite.txt", "o\n");
    assert_eq!(build.steps(), rebuilt("1"));
}

#[test]
#[ignore = "needs CMake and make: `.ci/run builds`"]
fn make_rebuilds_for_art_too() {
    let build = Build::configure("Unix Makefiles");
    build.steps();
    assert_eq!(build.steps(), nothing("2"));
    build.0.write("a game/my art/art/new ball.txt", "o\n");
    assert_eq!(build.steps(), rebuilt("2 1"));
    assert_eq!(build.steps(), nothing("2 1"));
    std::fs::remove_file(build.0.path("a game/my art/art/new ball.txt")).unwrap();
    assert_eq!(build.steps(), rebuilt("2"));
}

/// Does what ESP-IDF's build does with a component: it runs the list file as a script, in which
/// registering returns at once, and then adds it as a folder.
const COMPONENT_SCRIPT: &str = "macro(idf_component_register)
  return()
endmacro()
include(\"${CMAKE_CURRENT_LIST_DIR}/main/CMakeLists.txt\")
";
const COMPONENT_PROJECT: &str = "cmake_minimum_required(VERSION 3.16)
project(game C)
execute_process(COMMAND ${CMAKE_COMMAND} -P ${CMAKE_SOURCE_DIR}/script.cmake
  WORKING_DIRECTORY ${CMAKE_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
macro(idf_component_register)
  set(COMPONENT_LIB game)
  add_executable(game main.c)
endmacro()
add_subdirectory(main)
";

#[test]
#[ignore = "needs CMake and Ninja: `.ci/run builds`"]
fn the_manuals_component_builds_in_both_of_esp_idfs_passes() {
    let manual = std::fs::read_to_string(repository().join("docs/reference/builds.md")).unwrap();
    let mut recipes = manual.split("```").filter_map(|block| block.strip_prefix("cmake\n"));
    let component = recipes.find(|recipe| recipe.contains("idf_component_register")).unwrap();

    let project = Project::empty();
    write_art(&project, "main");
    project.write("main/gridsprite.cmake", project.run("script cmake").exits(0).stdout);
    project.write("main/CMakeLists.txt", component).write("main/main.c", MAIN);
    project.write("CMakeLists.txt", COMPONENT_PROJECT).write("script.cmake", COMPONENT_SCRIPT);
    let build = Build(project);
    build.cmake(&["-B", "build", "-G", "Ninja", TOOL]).exits(0);
    build.cmake(&["--build", "build"]).exits(0);
    assert_eq!(Run::of(&mut Command::new(build.0.path("build/main/game"))).exits(0).stdout, "2");
}
