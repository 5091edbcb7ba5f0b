//! Serves the page that plays in a browser: its own files, and the art from the crate `assets`.

mod art;

use std::collections::HashMap;
use std::sync::LazyLock;

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, HeaderMap, HeaderValue,
    IF_NONE_MATCH, REFERRER_POLICY,
};
use hyper::{Response, StatusCode};

/// Lets the page load and connect to nothing but this server, and turn no string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

/// Every file, by its path without the leading slash. No request ever reaches the disk.
static FILES: LazyLock<HashMap<String, File>> = LazyLock::new(|| {
    let own = Page::iter().filter_map(|path| {
        let bytes = Page::get(&path)?.data.into_owned();
        Some((path.into_owned(), bytes))
    });
    own.chain(art::files()).map(|(path, bytes)| (path.clone(), File::new(&path, bytes))).collect()
});

pub(crate) struct File {
    content_type: &'static str,
    /// Changes with the contents, and is the same on every server that has them.
    etag: String,
    bytes: Bytes,
}

/// Finds the file at the path of a request.
pub(crate) fn find(path: &str) -> Option<&'static File> {
    match path.strip_prefix('/')? {
        "" => FILES.get("index.html"),
        name => FILES.get(name),
    }
}

impl File {
    fn new(path: &str, bytes: Vec<u8>) -> Self {
        let content_type = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("json") => "application/json",
            Some("png") => "image/png",
            _ => "application/octet-stream",
        };
        let etag = format!("\"{:x}-{:08x}\"", bytes.len(), crc32fast::hash(&bytes));
        Self { content_type, etag, bytes: bytes.into() }
    }

    /// Answers a request that has these headers with the file, or with 304 if the browser has it.
    pub fn response(&self, request: &HeaderMap) -> Response<Full<Bytes>> {
        let mut response = Response::default();
        if self.is_cached(request) {
            *response.status_mut() = StatusCode::NOT_MODIFIED;
        } else {
            *response.body_mut() = Full::new(self.bytes.clone());
        }
        let headers = response.headers_mut();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(self.content_type));
        headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
        headers.insert(REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
        // Have the browser check its copy at each load, so that new art shows after a restart.
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
        if let Ok(etag) = self.etag.parse() {
            headers.insert(ETAG, etag);
        }
        response
    }

    /// Compares tags weakly (RFC 9110, section 13.1.2), since a proxy that compresses adds `W/`.
    fn is_cached(&self, request: &HeaderMap) -> bool {
        let lists = request.get_all(IF_NONE_MATCH).iter().filter_map(|list| list.to_str().ok());
        let mut tags = lists.flat_map(|list| list.split(',')).map(str::trim);
        tags.any(|tag| tag == "*" || tag.trim_start_matches("W/") == self.etag)
    }
}
