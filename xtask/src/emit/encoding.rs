//! The options by which an output asks for a [`Layout`].

use crate::diagnostic::{Code, Diagnostic};
use crate::load::manifest::{self, FULL_COLOR};
use crate::load::toml::Table;
use crate::model::display::Display;
use crate::pack::{BitOrder, Layout};
use crate::resolve::{Group, least_depth};
use crate::source::{Span, Spanned};

#[derive(Default)]
pub(super) struct Encoding {
    bpp: Option<Spanned<u8>>,
    bakes: bool,
    order: BitOrder,
    /// Where it asks for pages, if it does.
    pages: Option<Span>,
    swaps_bytes: bool,
}

impl Encoding {
    /// For a format whose layout is fixed but for its depth.
    pub fn read_depth(table: &mut Table<'_>) -> Self {
        Self { bpp: table.optional("bpp", manifest::bpp), ..Self::default() }
    }

    pub fn read(table: &mut Table<'_>) -> Self {
        let order = table.optional("bit_order", |value| {
            let orders = [("msb", BitOrder::Msb), ("lsb", BitOrder::Lsb)];
            Ok(value.span.holding(value.choice("bit order", &orders)?))
        });
        let pages = table.optional("layout", |value| {
            let is_paged = value.choice("layout", &[("rows", false), ("pages", true)])?;
            Ok(is_paged.then(|| value.span.clone()))
        });
        let encoding = Self {
            bakes: table.flag("bake"),
            order: order.as_ref().map_or_else(BitOrder::default, |order| order.value),
            pages: pages.flatten(),
            swaps_bytes: table.flag("swap_bytes"),
            ..Self::read_depth(table)
        };
        let mut refuse = |span: &Span, message: &str, help: &str| {
            table.diagnostics.push(Diagnostic::error(Code::Value, span, message).help(help));
        };
        if let Some(order) =
            order.filter(|order| **order == BitOrder::Msb && encoding.pages.is_some())
        {
            refuse(&order.span, "a page has its top pixel in bit 0", "remove `bit_order`");
        }
        if let Some(bpp) = encoding.bpp.as_ref().filter(|_| encoding.bakes) {
            refuse(&bpp.span, "with `bake`, the depth is the display's", "remove `bpp` or `bake`");
        }
        encoding
    }

    /// With no group in mind, for what is not pixels.
    pub fn layout(&self, bpp: u8) -> Layout {
        let Self { order, swaps_bytes, .. } = *self;
        Layout { order, swaps_bytes, is_paged: self.pages.is_some(), ..Layout::plain(bpp) }
    }

    pub fn layout_of(&self, group: &Group, display: Display) -> Result<Layout, Diagnostic> {
        let layout = match &self.bpp {
            _ if self.bakes => Layout { baked: Some(display), ..self.layout(display.bits()) },
            Some(bpp) => self.layout(holding(group, bpp)?),
            None => self.layout(group.bpp),
        };
        let Some(pages) = self.pages.as_ref().filter(|_| layout.bpp != 1) else {
            return Ok(layout);
        };
        let message = format!("pages hold 1 bit a pixel, and {} has {}", group.title(), layout.bpp);
        Err(Diagnostic::error(Code::Value, pages, message).help(
            "remove `layout`; or set `bpp = 1`; or set `bake = true`, with `display = \"mono\"`",
        ))
    }
}

/// The depth that was asked for, if the group fits in it.
fn holding(group: &Group, bpp: &Spanned<u8>) -> Result<u8, Diagnostic> {
    let values = group.drawn.last().map_or(1, |last| last + 1);
    let (has, least) = match group.bpp {
        FULL_COLOR => ("is in full colour".to_owned(), FULL_COLOR),
        _ => (format!("has {values} pixel values"), least_depth(values).unwrap_or(FULL_COLOR)),
    };
    if bpp.value >= least {
        return Ok(bpp.value);
    }
    let message = format!("{} {has}, and `bpp = {bpp}` holds {}", group.title(), 1 << bpp.value);
    Err(Diagnostic::error(Code::Value, &bpp.span, message)
        .help(format!("set `bpp = {least}`, or leave the group out with `groups`")))
}
