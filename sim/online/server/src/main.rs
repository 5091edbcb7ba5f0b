//! The `server` command.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use server::{Config, Server};

fn main() -> ExitCode {
    let config = Config::parse();
    tracing_subscriber::fmt()
        .with_max_level(config.log)
        .with_target(false)
        .with_writer(io::stderr)
        // The log may be on the disk that has filled up, and reporting that would panic.
        .log_internal_errors(false)
        .init();
    let Err(error) = serve(config) else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

#[tokio::main]
async fn serve(config: Config) -> Result<()> {
    // Signals are watched before the first line is printed, since its reader may send one at once.
    let stop = stop_signal().context("cannot watch for signals")?;
    let server = Server::bind(config)?;
    // The server is still useful if nobody reads this line.
    let _ = writeln!(io::stdout(), "listening on ws://{}", server.address()?);
    server.run(stop).await;
    Ok(())
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // A limit on the size of files would kill the process. Once its signal has a handler, which
    // stays for good, a write fails as it does on a full disk.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
