//! The built-in typeface, so that a picture is the same on every computer.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The usual stand-ins are narrower, so text that was fitted to this face fits in them too.
pub const FAMILIES: &str = "'DejaVu Sans', Helvetica, Arial, sans-serif";

static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is sound"));

/// Each letter's glyph and its width in the font's units.
fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    let glyphs = text.chars().map(|letter| FACE.glyph_index(letter).unwrap_or_default());
    glyphs.map(|glyph| (glyph, FACE.glyph_hor_advance(glyph).unwrap_or(0).into()))
}

pub fn width(text: &str, size: f32) -> f32 {
    glyphs(text).map(|(_, width)| width).sum::<f32>() * size / f32::from(FACE.units_per_em())
}

/// `text` without control codes, and cut short if it is wider than `room`.
pub fn fitted(text: &str, size: f32, room: f32) -> String {
    let cut = |letters| crate::words::excerpt(text, letters);
    (1..=200).rev().map(cut).find(|cut| width(cut, size) <= room).unwrap_or_default()
}

/// The outline of `text`, with the start of its baseline at the origin and y growing downwards.
pub fn outline(text: &str, size: f32) -> Option<Path> {
    let scale = size / f32::from(FACE.units_per_em());
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for (glyph, width) in glyphs(text) {
        FACE.outline_glyph(glyph, &mut pen);
        pen.left += width;
    }
    pen.path.finish()?.transform(tiny_skia::Transform::from_scale(scale, -scale))
}

struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
