//! Lists what the server answers. Every path is below the token.
//!
//! | Request | Reply |
//! | --- | --- |
//! | `GET /`, `GET /FILE` | The page |
//! | `POST /ask` | An action's answer, on the saved project with the request's draft |
//! | `POST /ask-commit` | The same, on the last commit |
//! | `POST /poll` | What the disk holds now, so that the page can notice a change |
//! | `POST /save` | Writes the draft |
//!
//! A `POST` takes JSON, and gives lines of JSON as [`task`] describes.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use gridsprite_compile::pipeline::Progress;
use gridsprite_studio::Reply;
use serde::de::DeserializeOwned;

use super::access::{self, Access};
use super::project::ServedProject;
use super::{page, task};

/// The most bytes in one request. That holds the largest file that can be read, in base64.
const LARGEST_REQUEST: usize = 128 << 20;

pub(super) fn router(access: Arc<Access>, project: Arc<ServedProject>) -> Router {
    let at = |path: &str| format!("/{}/{path}", access.token);
    Router::new()
        .route(&at(""), get(async || page::file("index.html")))
        .route(&at("{*file}"), get(async |Path(file): Path<String>| page::file(&file)))
        .route(&at("ask"), job(ServedProject::ask))
        .route(&at("ask-commit"), job(ServedProject::ask_commit))
        .route(&at("poll"), job(ServedProject::poll))
        .route(&at("save"), job(ServedProject::save))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn(refuse_if_too_long))
        .layer(middleware::from_fn_with_state(Arc::clone(&access), access::guard))
        .with_state(project)
}

/// Makes a route that parses its body, and does some work with it on a thread of its own.
fn job<T: DeserializeOwned + Send + 'static>(
    work: fn(&ServedProject, T, &dyn Progress) -> Reply,
) -> MethodRouter<Arc<ServedProject>> {
    post(async move |State(project): State<Arc<ServedProject>>, body: Bytes| {
        match serde_json::from_slice::<T>(&body) {
            Ok(request) => task::run(move |progress| work(&project, request, progress)),
            Err(error) => (StatusCode::BAD_REQUEST, format!("{error}\n")).into_response(),
        }
    })
}

/// Refuses a request by the length that it declares, before any of it is read.
async fn refuse_if_too_long(request: Request, next: Next) -> Response {
    let declared = request.headers().get(header::CONTENT_LENGTH);
    let length = declared.and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
    if length.is_some_and(|length| length > LARGEST_REQUEST as u64) {
        let why = format!("A request may have at most {} MiB.\n", LARGEST_REQUEST >> 20);
        return (StatusCode::PAYLOAD_TOO_LARGE, why).into_response();
    }
    next.run(request).await
}
