//! The projects that `init` can start.

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Template {
    /// Some sprites and two themes
    Sprites,
    /// A side-scroller in Rust, which plays in a window
    Tiles,
}

pub(super) struct Starter {
    /// Each one's path in the project, and its bytes.
    pub files: &'static [(&'static str, &'static [u8])],
    /// What `gen` must write before it builds.
    pub generated: &'static [&'static str],
    /// The commands to try.
    pub next: &'static str,
}

/// Files of a folder of `templates/init`. One is kept there under another name if Cargo or git would
/// act on its own.
macro_rules! files {
    ($folder:literal: $($name:literal $(= $kept_as:literal)?),* $(,)?) => {
        &[$(($name, files!(@bytes $folder, $($kept_as,)? $name))),*]
    };
    (@bytes $folder:literal, $file:literal $(, $name:literal)?) => {
        include_bytes!(concat!("../../../templates/init/", $folder, "/", $file))
    };
}

const SPRITES: Starter = Starter {
    files: files!("sprites":
        "assets.toml", "palettes/day.toml", "palettes/night.toml",
        "art/slime.txt", "art/coin.txt", "art/heart.txt",
    ),
    generated: &[],
    next: "`gridsprite preview sheet.png`, then `gridsprite gen`",
};

const TILES: Starter = Starter {
    files: files!("tiles":
        "Cargo.toml" = "Cargo.toml.txt", "README.md", "art/things/beetle.txt",
        "art/things/coin.txt", "art/things/flag.txt", "art/things/hero_run.txt",
        "art/things/hero_stand.txt", "art/tiles/bush.txt", "art/tiles/cloud_left.txt",
        "art/tiles/cloud_right.txt", "art/tiles/dirt.txt", "art/tiles/flower.txt",
        "art/tiles/grass.txt", "art/tiles/hill.txt", "art/tiles/hill_down.txt",
        "art/tiles/hill_up.txt", "art/tiles/plank.txt", "art/tiles/stone.txt",
        "art/tiles/water.txt", "art/tiles/wave.txt", "assets.toml", ".gitignore" = "gitignore.txt",
        "levels/meadow.txt", "palettes/day.toml", "palettes/night.toml", "rustfmt.toml",
        "src/body.rs", "src/draw.rs", "src/game.rs", "src/lib.rs", "src/main.rs", "tests/play.rs",
        "tests/snapshots/night.png", "tests/snapshots/start.png",
        "tests/snapshots/won.png",
    ),
    generated: &["src/assets.rs"],
    next: "`cargo run`",
};

impl Template {
    pub fn starter(self) -> Starter {
        match self {
            Self::Sprites => SPRITES,
            Self::Tiles => TILES,
        }
    }
}
