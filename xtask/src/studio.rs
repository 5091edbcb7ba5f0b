//! Serves the studio's page on the loopback address, and runs its requests on the project's disk.
//!
//! `gridsprite-studio` does the work, and `xtask/studio/page` is the page. `access` decides who may
//! ask, `confined` what may be read, and `save` what may be written.

mod access;
mod commit;
mod confined;
mod page;
mod project;
mod routes;
mod save;
mod task;

use std::env;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::files::dot_if_empty;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::Span;

use self::access::Access;
use self::project::ServedProject;
use crate::disk::Disk;

pub(crate) struct Server {
    listener: TcpListener,
    access: Arc<Access>,
    project: Arc<ServedProject>,
}

impl Server {
    /// Listens on a port, or on any free one for 0. It also enters the project's folder, so that
    /// the page's paths and every message count from there.
    pub fn bind(disk: &Disk, manifest: &Path, port: u16) -> Result<Self, Diagnostic> {
        let folder = dot_if_empty(manifest.parent().unwrap_or(manifest));
        let root = env::set_current_dir(folder).and_then(|()| Path::new(".").canonicalize());
        let root = root.map_err(|error| Diagnostic::io("enter", folder, &error))?;
        let name = manifest.file_name().unwrap_or_default();
        let project = ServedProject::new(disk.clone(), root, name.into());

        let failed = |error: std::io::Error| {
            let message = format!("cannot listen on port {port}: {error}");
            Diagnostic::error(Code::Io, &Span::argument("--port", &port.to_string()), message)
                .help("leave `--port` out, and a free one is chosen")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
        let access = listener.local_addr().and_then(|at| Access::new(at.port())).map_err(failed)?;
        Ok(Self { listener, access: Arc::new(access), project: Arc::new(project) })
    }

    /// Returns the page's address, which holds the token.
    pub fn address(&self) -> String {
        self.access.address()
    }

    /// Returns an address that leads to the page just once. Other users of the machine can read a
    /// browser's command line, so it gets this one.
    pub fn ticket_address(&self) -> String {
        self.access.ticket_address()
    }

    /// Answers requests until the process is stopped.
    pub fn serve(self) -> Result<(), Diagnostic> {
        let router = routes::router(self.access, self.project);
        let serve = || {
            self.listener.set_nonblocking(true)?;
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                use axum::serve::ListenerExt;
                let listener = tokio::net::TcpListener::from_std(self.listener)?;
                // A reply is sent in pieces, which must not wait for each other's acknowledgement.
                axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).await
            })
        };
        serve().map_err(|error| Diagnostic::io("serve", Path::new("the studio"), &error))
    }
}
