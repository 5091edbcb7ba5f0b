//! Feeds seeded damage to the readers of bitmap fonts and of files of strings.

use std::path::Path;

use gridsprite_import::font::{GlyphSelection, bdf, bmfont};
use gridsprite_import::strings;
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::raster::Raster;
use gridsprite_model::source::Source;

use super::mutations;

const EVERYTHING: GlyphSelection<'_> = GlyphSelection { is_wanted: &|_| true, charset: None };

#[test]
fn bdf() {
    let seed = b"STARTFONT 2.1\nFONTBOUNDINGBOX 3 2 0 -1\nCHARSET_REGISTRY \"KOI8\"\nCHARSET_ENCODING \"R\"\n\
        STARTCHAR a\nENCODING 200\nDWIDTH 4 0\nBBX 3 2 0 -1\nBITMAP\nA0\n40\nENDCHAR\nENDFONT\n";
    mutations(&[seed], |bytes, diagnostics| {
        diagnostics.ok(bdf::read(Path::new("a.bdf"), bytes, EVERYTHING)).is_some()
    });
}

#[test]
fn bmfont() {
    let seeds: [&[u8]; 3] = [
        b"info charset=ANSI outline=1\ncommon lineHeight=3 base=2 alphaChnl=2\n\
          page id=0 file=\"a\"\nkerning first=1 second=1 amount=-1\n\
          char id=1 x=1 y=0 width=1 height=2 xoffset=0 yoffset=0 xadvance=3\n",
        b"<font><common lineHeight='3' base='2'/><page id='0' file='a'/></font>",
        b"BMF\x03\x02\x0F\0\0\0\x03\0\x02\0\x02\0\x02\0\x01\0\0\0\0\0\0\x03\x02\0\0\0a\0\
          \x04\x14\0\0\0A\0\0\0\0\0\0\0\x02\0\x02\0\0\0\0\0\x03\0\0\x0F",
    ];
    mutations(&seeds, |bytes, diagnostics| {
        let page = Pixmap::new(Size { width: 2, height: 2 }, vec![[9; 4]; 4]);
        let open = &mut |_: &_| Ok(Raster::Rgba(page.clone()));
        diagnostics.ok(bmfont::read(Path::new("a.fnt"), bytes, EVERYTHING, open)).is_some()
    });
}

#[test]
fn strings() {
    let seeds: [&[u8]; 2] =
        [br"a \u00e4 \ud83d\ude00 \u{1F600} \U0001F600 \\", br"L'\x20AC' \xC2\260 &#xB0; &lt;"];
    mutations(&seeds, |bytes, diagnostics| {
        let source = Source::new("a.xml", String::from_utf8_lossy(bytes));
        diagnostics.ok(strings::characters(&source)).is_some()
    });
}
