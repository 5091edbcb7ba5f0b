//! Runs one request's work on a thread, streams its progress, and stops it if the page hangs up.
//!
//! The response is lines of JSON: any number of `{"progress": …}`, and then the reply.

use std::convert::Infallible;
use std::panic;
use std::time::Duration;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use gridsprite_compile::pipeline::Progress;
use gridsprite_studio::Reply;
use serde::Serialize;
use serde_json::json;
use tokio::sync::watch;
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::timeout;

/// Progress is sent this often, so quick work sends none.
const INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default, Serialize)]
struct Step {
    verb: &'static str,
    done: usize,
    total: usize,
}

/// The working thread's end. The response holds the other, which is dropped with the connection.
struct Reporter(watch::Sender<Step>);

/// What a cancelled thread unwinds with.
struct Cancelled;

impl Progress for Reporter {
    fn at(&self, verb: &'static str, done: usize, total: usize) {
        if self.0.send(Step { verb, done, total }).is_err() {
            // The stages have no way to stop early, so the thread unwinds, as rust-analyzer's do.
            // This is no panic: it prints nothing, and tokio drops the payload.
            panic::resume_unwind(Box::new(Cancelled));
        }
    }
}

/// Work that is under way, and will give the reply's line.
struct Running {
    thread: JoinHandle<String>,
    step: watch::Receiver<Step>,
}

impl Running {
    /// Waits for the response's next line. Also returns itself, unless that line is the last. There
    /// is no line if the work has panicked, which the page then reports.
    async fn next_line(mut self) -> Option<(String, Option<Self>)> {
        match timeout(INTERVAL, &mut self.thread).await {
            Ok(reply) => Some((reply.ok()?, None)),
            Err(_) => {
                let line = json!({ "progress": *self.step.borrow() }).to_string();
                Some((line, Some(self)))
            }
        }
    }
}

pub(super) fn run(work: impl FnOnce(&dyn Progress) -> Reply + Send + 'static) -> Response {
    let (sender, step) = watch::channel(Step::default());
    let thread = spawn_blocking(move || {
        serde_json::to_string(&work(&Reporter(sender))).expect("a reply's keys are all text")
    });
    let lines = stream::unfold(Some(Running { thread, step }), async |running| {
        let (line, rest) = running?.next_line().await?;
        Some((Ok::<_, Infallible>(line + "\n"), rest))
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::StreamExt;

    use super::*;

    #[tokio::test]
    async fn work_reports_its_progress_and_stops_when_nobody_listens() {
        let (alive, stopped) = mpsc::channel::<()>();
        let response = run(move |progress| {
            let _alive = alive;
            loop {
                progress.at("Reading", 1, 2);
            }
        });
        let mut lines = response.into_body().into_data_stream();
        let wanted = json!({ "progress": { "verb": "Reading", "done": 1, "total": 2 } });
        while lines.next().await.unwrap().unwrap() != format!("{wanted}\n") {}
        drop(lines);
        assert_eq!(stopped.recv(), Err(mpsc::RecvError));
    }
}
