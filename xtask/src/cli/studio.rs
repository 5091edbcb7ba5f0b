//! Runs `studio`, which serves the page on which a project's colours and pixels are edited.

use super::context::Context;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The port to listen on, at 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

#[cfg(feature = "studio")]
impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        use gridsprite_compile::config::manifest::FILE_NAME;

        use crate::studio::Server;

        // Outside a project the page can still convert files, and it notices when one is made.
        let manifest = context.find_manifest().unwrap_or_else(|| FILE_NAME.into());
        let server = Server::bind(&context.disk, &manifest, self.port.unwrap_or(0));
        let server = context.diagnostics.ok(server)?;
        context.shell.print(&format!("{}\n", server.address()));
        if !self.no_open && open::that_detached(server.ticket_address()).is_err() {
            context.shell.status("Next", "open that address in a browser");
        }
        context.shell.status("Serving", "the studio; Ctrl-C stops");
        context.shell.flush(&context.diagnostics);
        context.diagnostics.ok(server.serve())
    }
}

#[cfg(not(feature = "studio"))]
impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        use gridsprite_model::diagnostic::{Code, Diagnostic};
        use gridsprite_model::source::Span;

        let message = "the studio needs the `studio` feature";
        let error = Diagnostic::error(Code::Tool, &Span::argument("studio", ""), message);
        context.diagnostics.ok(Err(error.help("install gridsprite with its default features")))
    }
}
