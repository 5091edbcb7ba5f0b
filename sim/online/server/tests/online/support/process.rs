//! Runs the server as a process.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A server process, which is killed on drop.
pub struct ServerProcess {
    pub child: Child,
    pub address: SocketAddr,
    pub folder: TempDir,
    flags: Vec<String>,
}

impl ServerProcess {
    pub fn start(flags: &[&str]) -> Self {
        Self::start_in(tempfile::tempdir().unwrap(), flags)
    }

    pub fn start_in(folder: TempDir, flags: &[&str]) -> Self {
        let flags: Vec<String> = flags.iter().map(ToString::to_string).collect();
        let (child, address) = spawn(&folder, &flags);
        Self { child, address, folder, flags }
    }

    /// Makes the command that starts a server, whose data goes to the default place under `folder`.
    pub fn command(folder: &TempDir) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_server"));
        command.current_dir(folder).args(["--listen", "127.0.0.1:0"]);
        command
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// Starts the server again on the same data, and another port.
    pub fn start_again(&mut self) {
        (self.child, self.address) = spawn(&self.folder, &self.flags);
    }

    pub fn url(&self) -> client::ServerUrl {
        format!("ws://{}", self.address).parse().unwrap()
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("rooms/rooms.sqlite")
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Sends a GET request, and returns the status and the body.
    pub fn get(&self, path: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn health(&self) -> Value {
        serde_json::from_str(&self.get("/health").1).unwrap()
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn spawn(folder: &TempDir, flags: &[String]) -> (Child, SocketAddr) {
    let log_path = folder.path().join("log");
    let log = std::fs::File::options().create(true).append(true).open(&log_path).unwrap();
    let mut command = ServerProcess::command(folder);
    let mut child = command.args(flags).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let address = line.strip_prefix("listening on ws://").unwrap_or_else(|| {
        panic!("{line}{}", std::fs::read_to_string(log_path).unwrap());
    });
    (child, address.trim_end().parse().unwrap())
}
