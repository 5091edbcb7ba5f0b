//! Tests the studio's back end as the page uses it: by requests in JSON, on files in memory.

mod client;
mod convert;
mod export;
mod pixels;
mod project;
mod shading;
mod themes;
