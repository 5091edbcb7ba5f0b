//! Writes rooms' records, and tells each room when its record is on the disk.
//!
//! One thread writes. Whatever has queued up during a commit goes into the next, so a thousand
//! rooms share each wait for the disk.

mod database;
mod private;
mod uptime;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;
use protocol::{Millis, Record, RoomCode};
use tokio::sync::oneshot;

use self::database::{Database, Row};
use self::uptime::Uptime;

/// When there is nothing else to write, the uptime is stored this often. A kill loses no more.
const HEARTBEAT: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Store {
    jobs: mpsc::Sender<Job>,
    uptime: Arc<Uptime>,
}

/// The thread that writes.
pub(crate) struct Writer {
    jobs: mpsc::Sender<Job>,
    thread: JoinHandle<()>,
}

/// The error for a change that did not reach the disk. The log says why.
pub(crate) struct NotStored;

enum Job {
    Write(Row, oneshot::Sender<()>),
    Stop,
}

/// Each room that was stored, or why its record cannot be read.
pub(crate) type Stored = Vec<(RoomCode, serde_json::Result<Record>)>;

impl Store {
    pub fn open(folder: &Path) -> Result<(Self, Writer, Stored)> {
        let database = Database::open(folder)?;
        let (uptime_ms, rows) = database.read()?;
        let stored = rows.into_iter().map(|(code, json)| (code, Record::from_json(&json)));

        let uptime = Arc::new(Uptime::from(uptime_ms));
        let (jobs, queue) = mpsc::channel();
        let store = Self { jobs: jobs.clone(), uptime: Arc::clone(&uptime) };
        let thread = thread::Builder::new().spawn(move || write(database, &queue, &uptime))?;
        Ok((store, Writer { jobs, thread }, stored.collect()))
    }

    /// Returns the uptime, which is the time that rooms go by.
    pub fn now(&self) -> Millis {
        self.uptime.now()
    }

    /// Whether the latest write succeeded.
    pub fn is_working(&self) -> bool {
        self.uptime.is_running()
    }

    /// Stores a room's record, or deletes the room if it is `None`. Completes once that is on the
    /// disk.
    pub async fn save(&self, code: RoomCode, record: Option<&Record>) -> Result<(), NotStored> {
        let (stored, receipt) = oneshot::channel();
        let row = Row { code, json: record.map(Record::to_json) };
        self.jobs.send(Job::Write(row, stored)).map_err(|_| NotStored)?;
        receipt.await.map_err(|_| NotStored)
    }
}

impl Writer {
    /// Stores the time and whatever is queued, and closes the database.
    pub fn finish(self) {
        let _ = self.jobs.send(Job::Stop);
        let _ = self.thread.join();
    }
}

fn write(mut database: Database, queue: &mpsc::Receiver<Job>, uptime: &Uptime) {
    let mut is_stopping = false;
    while !is_stopping {
        let first = match queue.recv_timeout(HEARTBEAT) {
            Ok(job) => Some(job),
            // When there are no rooms the uptime does not matter, so the disk is left alone.
            Err(RecvTimeoutError::Timeout) if uptime.is_running() && database.is_empty() => {
                continue;
            }
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Job::Stop),
        };
        let mut rows = Vec::new();
        let mut receipts = Vec::new();
        for job in first.into_iter().chain(queue.try_iter()) {
            match job {
                Job::Write(row, receipt) => {
                    rows.push(row);
                    receipts.push(receipt);
                }
                Job::Stop => is_stopping = true,
            }
        }

        // A server that cannot store takes no moves, so its uptime stops as if it were down.
        let result = database.write(&rows, uptime.now());
        match (&result, uptime.is_running()) {
            (Err(error), true) => tracing::error!("cannot store, so the clocks stand: {error}"),
            (Ok(()), false) => tracing::info!("storing again"),
            _ => {}
        }
        uptime.set_running(result.is_ok());
        if result.is_ok() {
            for receipt in receipts {
                let _ = receipt.send(());
            }
        }
    }
    uptime.set_running(false);
}
