//! Tests `--watch`. How soon it reacts is measured in docs/performance.md, not here.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::preview::Picture;
use crate::project::Project;

/// Makes a watcher that misses a change fail the test, instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(60);

/// A running `--watch` command and the lines of its stderr. The process is killed on drop.
pub struct Watcher(Child, Receiver<String>);

impl Watcher {
    pub fn start(project: &Project, arguments: &str) -> Self {
        let mut command = project.command("");
        let mut child = command.args(arguments.split(' ')).stderr(Stdio::piped()).spawn().unwrap();
        let (lines, (sender, receiver)) =
            (BufReader::new(child.stderr.take().unwrap()).lines(), channel());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, receiver)
    }

    /// Waits until a run has printed this text and has ended.
    pub fn sees(&self, text: &str) {
        for wanted in [text, "Watching"] {
            while !self.1.recv_timeout(PATIENCE).expect(wanted).contains(wanted) {}
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn gen_follows_every_kind_of_save_and_survives_broken_files() {
    let project = Project::small();
    project.edit("assets.toml", "art/*", "art/**/*");
    let watcher = Watcher::start(&project, "gen --watch");
    let writes = |text: &str| {
        watcher.sees("Wrote out/assets.rs");
        assert!(project.read("out/assets.rs").contains(text), "{text}");
    };
    writes("KITE");
    project.write("art/.kite.tmp", "xxxx");
    std::fs::rename(project.path("art/.kite.tmp"), project.path("art/kite.txt")).unwrap();
    writes("/// xxxx");
    project.write("art/new/star.txt", "o");
    writes("STAR");
    project.write("palettes/dawn.toml", "extends = ");
    watcher.sees("dawn.toml:1");
    project.write("palettes/dawn.toml", "extends = 'Day'");
    writes("Dawn");
    project.edit("assets.toml", "version", "verse");
    watcher.sees("unknown key");
    project.edit("assets.toml", "verse", "command = 'make'\nversion");
    writes("`make`");
}

#[test]
fn preview_redraws() {
    let project = Project::small();
    let watcher = Watcher::start(&project, "preview p.png --sprite things/kite --watch");
    watcher.sees("3 x 2");
    project.write("art/kite.txt", "x");
    watcher.sees("1 x 1");
    assert_eq!(Picture::read(&project, "p.png").pixels, [u32::MAX]);
}
