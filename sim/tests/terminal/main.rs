//! The game as a process, through a pseudo-terminal.

#![cfg(unix)]

mod local;
mod online;
mod pty;
mod relay;
#[path = "../support/server.rs"]
mod server;
