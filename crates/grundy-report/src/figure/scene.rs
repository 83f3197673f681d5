//! Plain shapes on a page, in CSS pixels from its top left corner.

use tiny_skia::Pixmap;

use super::palette::Colour;

pub type Spot = [f32; 2];

/// The top left corner and the bottom right one.
#[derive(Clone, Copy)]
pub struct Area(pub Spot, pub Spot);

impl Area {
    /// The area between any two opposite corners.
    pub fn between(a: Spot, b: Spot) -> Self {
        Self([a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])])
    }

    pub fn size(self) -> Spot {
        [self.1[0] - self.0[0], self.1[1] - self.0[1]]
    }

    pub fn outline(self) -> Vec<Spot> {
        let Self([left, top], [right, bottom]) = self;
        vec![[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub struct Text {
    pub words: String,
    /// The anchor's place on the baseline.
    pub at: Spot,
    pub anchor: Anchor,
    pub size: f32,
    /// Whether it reads from bottom to top.
    pub turned: bool,
}

/// The lengths of a dash and of the gap after it.
pub const DASHES: [f32; 2] = [4.0, 3.0];

pub enum Shape {
    Boxes(Colour, Vec<Area>),
    Dots {
        colour: Colour,
        radius: f32,
        centres: Vec<Spot>,
    },
    Line {
        colour: Colour,
        width: f32,
        dashed: bool,
        through: Vec<Spot>,
    },
    Text(Colour, Text),
    /// Stretched over the area without smoothing.
    Image(Area, Pixmap),
}

impl Shape {
    pub fn line(colour: Colour, width: f32, through: Vec<Spot>) -> Self {
        Self::Line { colour, width, dashed: false, through }
    }

    /// How many pieces a vector format would have to list.
    pub fn pieces(&self) -> usize {
        match self {
            Self::Boxes(_, areas) => areas.len(),
            Self::Dots { centres: spots, .. } | Self::Line { through: spots, .. } => spots.len(),
            Self::Text(..) | Self::Image(..) => 1,
        }
    }
}

/// Later shapes cover earlier ones.
pub struct Scene {
    pub size: Spot,
    pub shapes: Vec<Shape>,
}
