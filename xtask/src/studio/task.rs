//! Runs one request's work on a thread, streams its progress, and stops it if the page hangs up.
//!
//! The response is lines of JSON: any number of `{"progress": …}`, and then the reply.

use std::convert::Infallible;
use std::panic;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use gridsprite_compile::pipeline::Progress;
use gridsprite_studio::Reply;
use serde_json::json;
use tokio::sync::mpsc::{self, UnboundedSender};

/// Progress is sent no more often than this, so quick work sends none.
const INTERVAL: Duration = Duration::from_millis(100);

struct Reporter {
    lines: UnboundedSender<String>,
    /// When progress was last sent, and with which verb.
    last: Mutex<(Instant, &'static str)>,
}

/// What a cancelled thread unwinds with.
struct Cancelled;

impl Progress for Reporter {
    fn at(&self, verb: &'static str, done: usize, total: usize) {
        if self.lines.is_closed() {
            // The stages have no way to stop early, so the thread unwinds, as rust-analyzer's do.
            // This is no panic: it prints nothing, and tokio drops the payload.
            panic::resume_unwind(Box::new(Cancelled));
        }
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        // A step that counts nothing reports only once, however long it then takes.
        if last.0.elapsed() >= INTERVAL || (total == 0 && verb != last.1) {
            *last = (Instant::now(), verb);
            let line = json!({ "progress": { "verb": verb, "done": done, "total": total } });
            let _ = self.lines.send(format!("{line}\n"));
        }
    }
}

pub(super) fn run(work: impl FnOnce(&dyn Progress) -> Reply + Send + 'static) -> Response {
    let (lines, mut receiver) = mpsc::unbounded_channel::<String>();
    tokio::task::spawn_blocking(move || {
        let reporter = Reporter { lines, last: Mutex::new((Instant::now(), "")) };
        let reply = serde_json::to_string(&work(&reporter)).expect("a reply's keys are all text");
        let _ = reporter.lines.send(reply + "\n");
    });
    let lines = stream::poll_fn(move |context| {
        receiver.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}
