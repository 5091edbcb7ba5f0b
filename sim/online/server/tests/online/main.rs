//! The server as a process, on free ports of the loopback address, with real clients and bare ones.

mod faults;
mod games;
mod handshakes;
mod limits;
mod operation;
mod page;
mod refusals;
mod release;
mod sessions;
mod support;

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use self::support::*;
