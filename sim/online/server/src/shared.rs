//! Gathers the state that every connection shares.

use tokio_util::sync::CancellationToken;

use crate::config::Config;
use crate::limiter::Limiter;
use crate::rooms::Rooms;
use crate::store::Store;

pub(crate) struct Shared {
    pub config: Config,
    pub limiter: Limiter,
    pub rooms: Rooms,
    pub store: Store,
    pub stopping: CancellationToken,
}
