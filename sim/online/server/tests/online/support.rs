//! Gathers the helpers that the server's tests share.

mod player;
mod process;
mod raw_client;
mod relay;

use std::time::{Duration, Instant};

use chess::{Kind, Move, Position};

pub use self::player::{Player, Table};
pub use self::process::ServerProcess;
pub use self::raw_client::RawClient;
pub use self::relay::Relay;

/// Only a test that is failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < PATIENCE, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Lists the permission bits of each file in a folder.
#[cfg(unix)]
pub fn modes(folder: &std::path::Path) -> Vec<u32> {
    use std::os::unix::fs::PermissionsExt;

    let entries = std::fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().metadata().unwrap().permissions().mode() & 0o777).collect()
}

/// Describes a promotion, castling or en passant, and returns `None` for any other move.
pub fn rarity(position: &Position, mv: Move) -> Option<String> {
    let side = position.side_to_move().name();
    let san = position.san(mv).unwrap().to_string();
    if let Some(kind) = mv.promotion {
        Some(format!("{side} promotes to {kind:?}"))
    } else if san.starts_with("O-O") {
        Some(format!("{side} {}", san.trim_end_matches(['+', '#'])))
    } else {
        let is_en_passant = position.victim(mv).is_some_and(|(square, _)| square != mv.to);
        is_en_passant.then(|| format!("{side} en passant"))
    }
}

/// Picks a legal move: a rare one if there is one, and otherwise one that leaves castling open.
pub fn choose(position: &Position, rng: &mut fastrand::Rng) -> Move {
    let mut moves: Vec<Move> = position.legal_moves().iter().copied().collect();
    rng.shuffle(&mut moves);
    let is_early = position.fullmove_number() < 20;
    let rank = |mv: &Move| match position.piece_at(mv.from).unwrap().kind {
        _ if rarity(position, *mv).is_some() => 0,
        Kind::King | Kind::Rook if is_early => 3,
        Kind::Pawn if !is_early => 1,
        _ => 2,
    };
    moves.into_iter().min_by_key(rank).unwrap()
}
