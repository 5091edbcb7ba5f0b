//! Holds a frame to a console's limits on objects and their tiles.

use embedded_graphics::geometry::Point;

use super::cut::Piece;
use super::request::Request;
use crate::diagnostic::{Code, Diagnostic};
use crate::name::Name;

/// One frame of a sprite, which errors are about.
#[derive(Clone, Copy)]
pub(super) struct FrameLimits<'a> {
    pub request: Request<'a>,
    pub sprite: &'a Name,
    pub frame: usize,
}

impl FrameLimits<'_> {
    fn error(self, fault: &str) -> Diagnostic {
        let message = format!("frame {} of `{}` {fault}", self.frame, self.sprite);
        Diagnostic::error(Code::Limit, &self.sprite.span, message)
    }

    /// Refuses a frame that brings the tiles to more than the hardware holds.
    pub fn check_tiles(self, count: usize) -> Result<(), Diagnostic> {
        let Request { console, group, is_streamed, .. } = self.request;
        let most = console.objects.memory.most_tiles(self.request.depth());
        if count <= most {
            return Ok(());
        }
        let keys = &group.name.span;
        let stream = format!(
            "if the program copies in a frame at a time, set {}",
            keys.setting("streamed", true)
        );
        let help = match keys.is_argument() {
            _ if is_streamed => "make the frame smaller".to_owned(),
            true => stream,
            false => format!(
                "split the group, or give the output `share_frames = true`; or {stream} there"
            ),
        };
        Err(self
            .error(&format!("has no room: {} holds {most} tiles for objects", console.title))
            .help(help))
    }

    /// Refuses more pieces than the hardware can show, in all or on one line.
    pub fn check_pieces(self, pieces: &[Piece]) -> Result<(), Diagnostic> {
        let (title, objects) = (self.request.console.title, &self.request.console.objects);
        let shown: Vec<&Piece> = pieces.iter().filter(|piece| !piece.is_blank()).collect();
        let on_line = |y: i32| shown.iter().filter(|piece| piece.area.rows().contains(&y)).count();
        let fault = if shown.len() > objects.most {
            format!("takes {} objects, and {title} shows {}", shown.len(), objects.most)
        } else {
            let busiest =
                shown.iter().map(|piece| on_line(piece.area.top_left.y)).max().unwrap_or(0);
            if busiest <= objects.most_on_a_line {
                return Ok(());
            }
            format!(
                "takes {busiest} objects side by side, and {title} shows {}",
                objects.most_on_a_line
            )
        };
        let mut help = "make it smaller, or make it a background".to_owned();
        let has_larger = |piece: &&Piece| {
            objects.sizes.iter().any(|(it, _)| it.area() > piece.pixels.size().area())
        };
        if objects.has_one_size && shown.len() > objects.most && shown.iter().all(has_larger) {
            help += &format!(
                "; or choose a larger {}",
                self.request.group.name.span.key("object_size")
            );
        }
        Err(self.error(&fault).help(help))
    }

    /// Refuses a distance between objects that is too long to store.
    pub fn check_step(self, step: Point) -> Result<(), Diagnostic> {
        // The least number marks the end of a frame's objects.
        let reach: i32 = (1 << (8 * self.request.console.objects.offset_bytes - 1)) - 1;
        if step.x.abs().max(step.y.abs()) <= reach {
            return Ok(());
        }
        let fault =
            format!("has an object more than {reach} pixels from its pivot or from the one before");
        Err(self.error(&fault).help("move the pivot nearer, or make the frame smaller"))
    }
}
