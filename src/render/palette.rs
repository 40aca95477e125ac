//! The colours that every picture shares.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

pub const PAPER: Rgb = Rgb([255, 255, 255]);
pub const FLOOR: Rgb = Rgb([233, 236, 241]);
pub const WALL: Rgb = Rgb([38, 47, 66]);
pub const INK: Rgb = Rgb([22, 36, 58]);
pub const ROUTE: Rgb = Rgb([221, 56, 32]);

/// From yellow through green to blue. It darkens all the way, so it keeps its order for readers
/// who cannot tell the hues apart, and it stays lighter than a wall.
const HEAT: [[u8; 3]; 6] = [
    [255, 243, 168],
    [205, 235, 170],
    [145, 216, 186],
    [98, 194, 204],
    [82, 162, 216],
    [102, 130, 218],
];

/// The heat map's colours for a field: one a layer, or fewer where layers are too many to tell.
#[derive(Clone, Copy)]
pub struct Heat {
    deepest: u32,
    pub bands: usize,
}

impl Heat {
    pub fn new(deepest: u32, most_bands: usize) -> Self {
        Self { deepest, bands: most_bands.min(deepest as usize + 1) }
    }

    pub fn band(self, moves: u32) -> usize {
        (u64::from(moves) * self.bands as u64 / (u64::from(self.deepest) + 1)) as usize
    }

    pub fn colour(self, band: usize) -> Rgb {
        let along = (band * (HEAT.len() - 1)) as f32 / (self.bands - 1).max(1) as f32;
        let stop = (along as usize).min(HEAT.len() - 2);
        Rgb(HEAT[stop]).mixed(Rgb(HEAT[stop + 1]), along - stop as f32)
    }
}

impl Rgb {
    /// This colour, taken `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }
}
