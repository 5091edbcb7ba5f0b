//! Measures a real server on this machine under many games at once, each with a move every second.
//!
//! `cargo bench -p server --bench games -- [GAMES...] [--seconds N]`

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use chess::{Game, Move, Position};
use clap::{Parser, value_parser};
use futures_util::future::{try_join, try_join_all};
use futures_util::{SinkExt, StreamExt};
use protocol::{State, Status, ToClient, ToServer};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

const SECOND: Duration = Duration::from_secs(1);
/// Extra time beyond the games' length, for opening the rooms and for a server that lags.
const SLACK: Duration = Duration::from_secs(60);

#[derive(Parser)]
struct Arguments {
    /// How many games at once, for each run
    #[arg(default_values_t = [100, 1000], value_parser = value_parser!(u32).range(1..=4000))]
    games: Vec<u32>,
    /// How long each run lasts, which is also how many moves each game has
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(1..=200))]
    seconds: u32,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

struct Client(WebSocketStream<TcpStream>);

/// A server process, which is killed on drop.
struct Server(Child);

// The clients run on one thread, since they share the machine with the server.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Arguments { games, seconds, .. } = Arguments::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    println!("| Games | Moves | Median | 99% | Worst | Server's peak memory |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for count in games {
        // The data goes beside the build, since the system's temporary folder may be in memory.
        let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let (server, address) = Server::start(data.path())?;
        let measuring = timeout(SECOND * seconds + SLACK, measure(&address, count, seconds));
        let mut waits = measuring.await.context("the games did not finish")??;
        waits.sort();
        let percentile = |percent: usize| waits[(waits.len() * percent).div_ceil(100) - 1];
        let [median, most, worst] = [50, 99, 100].map(percentile);
        let memory = server.peak_bytes().map_or("?".into(), |it| format!("{:.1} MB", it / 1e6));
        println!(
            "| {count} | {} | {median:.1?} | {most:.1?} | {worst:.1?} | {memory} |",
            waits.len()
        );
    }
    Ok(())
}

/// Returns each move's latency, from when it was due until both players had been told of it.
/// Counting from when it was sent would hide a server that holds the next moves up.
async fn measure(address: &str, games: u32, seconds: u32) -> Result<Vec<Duration>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let scripts: Vec<Vec<Move>> = (0..games).map(|_| script(seconds as usize, &mut rng)).collect();
    let pairs = try_join_all((0..games).map(|_| begin(address))).await?;

    let start = Instant::now() + SECOND;
    let mut tasks = tokio::task::JoinSet::new();
    for (pair, moves) in pairs.into_iter().zip(scripts) {
        tasks.spawn(play(pair, moves, start + SECOND.mul_f64(rng.f64())));
    }
    // The connections stay open until every game has finished.
    let played: Vec<_> = tasks.join_all().await.into_iter().collect::<Result<_>>()?;
    Ok(played.into_iter().flat_map(|(waits, _)| waits).collect())
}

/// Random legal moves that do not end the game.
fn script(length: usize, rng: &mut fastrand::Rng) -> Vec<Move> {
    let mut game = Game::new(Position::start());
    let mut moves = Vec::new();
    while moves.len() < length {
        let legal = game.position().legal_moves();
        let mv = legal[rng.usize(..legal.len())];
        game.play(mv);
        moves.push(mv);
        if game.outcome().is_some() {
            game = Game::new(Position::start());
            moves.clear();
        }
    }
    moves
}

async fn begin(address: &str) -> Result<[Client; 2]> {
    let name = || "Player".parse().map_err(anyhow::Error::msg);
    let (mut white, mut black) =
        try_join(Client::connect(address), Client::connect(address)).await?;
    let seconds = 900.try_into().ok();
    white.send(ToServer::Create { name: name()?, seconds, increment: None }).await?;
    let ToClient::Seated { room, .. } = white.next().await? else { bail!("no seat") };
    black.send(ToServer::Join { room, name: name()? }).await?;
    white.until(|state| state.players.len() == 2).await?;
    white.send(ToServer::Start).await?;
    for player in [&mut white, &mut black] {
        player.until(|state| state.status == Status::Playing).await?;
    }
    Ok([white, black])
}

async fn play(
    mut pair: [Client; 2],
    moves: Vec<Move>,
    first_at: Instant,
) -> Result<(Vec<Duration>, [Client; 2])> {
    let mut waits = Vec::new();
    for (ply, &uci) in moves.iter().enumerate() {
        let due = first_at + SECOND * ply as u32;
        sleep_until(due).await;
        pair[ply % 2].send(ToServer::Move { uci, ply: Some(ply) }).await?;
        for player in &mut pair {
            let state = player.until(|state| state.moves.len() > ply).await?;
            ensure!(state.moves == moves[..=ply], "the server announced other moves");
        }
        waits.push(due.elapsed());
    }
    Ok((waits, pair))
}

impl Client {
    async fn connect(address: &str) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let config = Some(WebSocketConfig::default().read_buffer_size(4096));
        Ok(Self(client_async_with_config(format!("ws://{address}"), stream, config).await?.0))
    }

    async fn send(&mut self, message: ToServer) -> Result<()> {
        Ok(self.0.send(Message::text(message.to_json())).await?)
    }

    async fn next(&mut self) -> Result<ToClient> {
        loop {
            if let Message::Text(json) = self.0.next().await.context("the server hung up")?? {
                return Ok(ToClient::from_json(&json)?);
            }
        }
    }

    async fn until(&mut self, is_awaited: impl Fn(&State) -> bool) -> Result<Box<State>> {
        loop {
            match self.next().await? {
                ToClient::State(state) if is_awaited(&state) => return Ok(state),
                ToClient::Error(refusal) => bail!(refusal),
                _ => {}
            }
        }
    }
}

impl Server {
    fn start(data: &std::path::Path) -> Result<(Self, String)> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_server"));
        // Every client has this machine's address.
        command.args(["--max-per-address", "10000000"]);
        command.args(["--listen", "127.0.0.1:0", "--log", "warn", "--data"]).arg(data);
        let mut server = Self(command.stdout(Stdio::piped()).spawn()?);
        let mut line = String::new();
        BufReader::new(server.0.stdout.take().context("no output")?).read_line(&mut line)?;
        let address = line.trim_end().strip_prefix("listening on ws://");
        Ok((server, address.context("the server did not start")?.to_owned()))
    }

    /// Returns the server's peak resident memory, or `None` on any system but Linux.
    fn peak_bytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(1024.0 * kib.trim_end_matches("kB").trim().parse::<f64>().ok()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
