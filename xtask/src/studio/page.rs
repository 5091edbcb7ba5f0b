//! Holds the files of the page inside the program, and serves them.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use gridsprite_import::kind::extension;

#[derive(rust_embed::Embed)]
#[folder = "studio/page"]
struct Page;

pub(super) fn file(name: &str) -> Response {
    let media_type = match extension(name.as_ref()).as_str() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "application/octet-stream",
    };
    match Page::get(name) {
        Some(file) => ([(header::CONTENT_TYPE, media_type)], file.data).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
