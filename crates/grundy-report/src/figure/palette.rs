//! Colours that stay distinct under the common kinds of colour blindness.

use std::fmt;

/// Red, green and blue. Its `Display` is the form of CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

const fn hex(code: u32) -> Rgb {
    let [_, red, green, blue] = code.to_be_bytes();
    Rgb([red, green, blue])
}

pub const PAPER: Rgb = hex(0xffffff);
pub const INK: Rgb = hex(0x1a1a1a);
pub const FRAME: Rgb = hex(0x555555);
pub const GRID: Rgb = hex(0xe6e6e6);
pub const BANDS: [Rgb; 2] = [hex(0xf3f3f3), hex(0xfcefd2)];

/// Okabe and Ito's set, the darker colours first.
const DISTINCT: [u32; 8] =
    [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0xf0e442];

/// Named cells alternate between dark and light, so that they also differ when printed in grey.
const CELLS: [u32; 8] =
    [0x005a8d, 0xeeeeee, 0xe69f00, 0x009e73, 0xf0e442, 0xd55e00, 0x56b4e9, 0xcc79a7];

/// Evenly spaced colours of viridis, whose lightness rises steadily.
const RAMP: [u32; 9] =
    [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725];

pub fn series(index: usize) -> Rgb {
    hex(DISTINCT[index % DISTINCT.len()])
}

pub fn named_cell(index: usize) -> Rgb {
    hex(CELLS[index % CELLS.len()])
}

/// The colour at `share` of the way from the least value to the greatest.
pub fn ramp(share: f64) -> Rgb {
    let along = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let below = (along as usize).min(RAMP.len() - 2);
    let ([low, high], rest) = ([below, below + 1].map(|at| hex(RAMP[at]).0), along - below as f64);
    Rgb([0, 1, 2].map(|c| (low[c] as f64 * (1.0 - rest) + high[c] as f64 * rest).round() as u8))
}

impl Rgb {
    /// The colour of text that can be read on this one.
    pub fn contrasting(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1300 { INK } else { PAPER }
    }

    /// The nearest of the colours that nearly every terminal has: a cube of side six.
    pub fn ansi(self) -> u8 {
        let [red, green, blue] = self.0.map(|c| if c < 48 { 0 } else { (c.max(75) - 35) / 40 });
        16 + 36 * red + 6 * green + blue
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
