//! Runs `gridsprite` on a pseudo-terminal, and plays the part of the terminal at its other end.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::project::Project;

/// Makes a run that hangs fail the test.
const PATIENCE: Duration = Duration::from_secs(60);

/// A kind of terminal.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub term: &'static str,
    /// The columns and the rows.
    pub size: [u16; 2],
    /// A character's pixels, as the system is told them. Zero means unknown.
    pub cell: [u16; 2],
    /// The questions that it knows, and its answer to each.
    pub answers: &'static [(&'static str, &'static str)],
    /// Keys that were pressed before the run began.
    pub typed: &'static str,
}

pub const PLAIN: Model = Model {
    term: "xterm-256color",
    size: [80, 24],
    cell: [8, 16],
    answers: &[("\x1B[c", "\x1B[?62;22c")],
    typed: "",
};

/// A process on a terminal. It is killed on drop.
pub struct Session {
    model: Model,
    child: Child,
    controller: File,
    chunks: Receiver<Vec<u8>>,
    /// All that the process has printed.
    printed: Vec<u8>,
    /// How much of that has been searched for questions.
    answered: usize,
}

impl Session {
    /// Runs a shell script in which `$0` is the tool, with this as its controlling terminal.
    pub fn start(project: &Project, model: Model, script: &str) -> Self {
        let controller =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&controller).unwrap();
        unlockpt(&controller).unwrap();
        let path = ptsname(&controller, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device: OwnedFd = rustix::fs::open(path, flags, Mode::empty()).unwrap();
        let mut controller = File::from(controller);
        set_size(&controller, model);
        controller.write_all(model.typed.as_bytes()).unwrap();

        let child = Command::new("setsid")
            .args(["--ctty", "sh", "-c", script, env!("CARGO_BIN_EXE_gridsprite")])
            .current_dir(project.path(""))
            .env_clear()
            .envs([crate::project::CACHE])
            .envs([("PATH", "/usr/bin:/bin"), ("TERM", model.term), ("COLORTERM", "truecolor")])
            .stdin(device.try_clone().unwrap())
            .stdout(device.try_clone().unwrap())
            .stderr(device)
            .spawn()
            .unwrap();
        let (mut reader, (sender, chunks)) = (controller.try_clone().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            // Reading ends in an error once nothing has the device open.
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { model, child, controller, chunks, printed: Vec::new(), answered: 0 }
    }

    /// Runs a script to its end, which must be a success that leaves the terminal as it was.
    pub fn run(project: &Project, model: Model, script: &str) -> Self {
        let mut session = Self::start(project, model, script);
        while session.receive() {}
        assert!(session.child.wait().unwrap().success(), "{}", session.printed());
        let modes = tcgetattr(&session.controller).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG));
        session
    }

    /// Waits until a watch has finished a run that puts this text on the screen.
    pub fn sees(&mut self, text: &str) {
        while !(self.printed.ends_with(b"stops\r\n") && self.screen().contents().contains(text)) {
            assert!(self.receive(), "{}", self.printed());
        }
    }

    pub fn resize(&mut self, size: [u16; 2]) {
        self.model.size = size;
        set_size(&self.controller, self.model);
    }

    pub fn printed(&self) -> String {
        String::from_utf8_lossy(&self.printed).into_owned()
    }

    /// Returns the screen, as an emulator that is not ours makes it of all that was printed.
    pub fn screen(&self) -> vt100::Screen {
        let [columns, rows] = self.model.size;
        let mut parser = vt100::Parser::new(rows, columns, 0);
        parser.process(&self.printed);
        parser.screen().clone()
    }

    /// Waits for more output, and answers its questions. Returns false at the end.
    fn receive(&mut self) -> bool {
        match self.chunks.recv_timeout(PATIENCE) {
            Ok(chunk) => self.printed.extend(chunk),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => {
                panic!("it hangs after:\n{}", self.screen().contents())
            }
        }
        let start = self.answered;
        for at in start..self.printed.len() {
            let is_asked =
                |(question, _): &&(&str, &str)| self.printed[at..].starts_with(question.as_bytes());
            if let Some((question, answer)) = self.model.answers.iter().find(is_asked) {
                self.controller.write_all(answer.as_bytes()).unwrap();
                self.answered = at + question.len();
            }
        }
        true
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn set_size(controller: &File, Model { size: [columns, rows], cell: [width, height], .. }: Model) {
    let size = Winsize {
        ws_col: columns,
        ws_row: rows,
        ws_xpixel: columns * width,
        ws_ypixel: rows * height,
    };
    tcsetwinsize(controller, size).unwrap();
}
