//! The colours that every picture shares.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rgb(pub(super) [u8; 3]);

pub(super) const PAPER: Rgb = Rgb([255, 255, 255]);
pub(super) const FLOOR: Rgb = Rgb([233, 236, 241]);
pub(super) const WALL: Rgb = Rgb([38, 47, 66]);
/// Text, starts and headings.
pub(super) const INK: Rgb = Rgb([22, 36, 58]);
/// The route, the goals and the body.
pub(super) const ROUTE: Rgb = Rgb([221, 56, 32]);
/// The routes of one picture take these in turn.
pub(super) const ROUTES: [Rgb; 6] = [
    ROUTE,
    Rgb([123, 44, 191]),
    Rgb([0, 115, 70]),
    Rgb([20, 70, 200]),
    Rgb([214, 30, 140]),
    Rgb([150, 90, 0]),
];
/// The nearest of a terminal's 256 colours to [`ROUTE`] is an orange that is faint on blue.
pub(super) const TERMINAL_ROUTE: Rgb = Rgb([215, 0, 0]);

/// From yellow through green to blue. It darkens all the way, so it keeps its order for readers
/// who cannot tell the hues apart, and it stays lighter than a wall.
pub(super) const HEAT: [Rgb; 6] = [
    Rgb([255, 243, 168]),
    Rgb([205, 235, 170]),
    Rgb([145, 216, 186]),
    Rgb([98, 194, 204]),
    Rgb([82, 162, 216]),
    Rgb([102, 130, 218]),
];

/// From light to heavy: sand to earth, which neither a wall nor the route resembles.
pub(super) const WEIGHT: [Rgb; 3] =
    [Rgb([243, 239, 230]), Rgb([220, 182, 126]), Rgb([173, 120, 72])];

impl Rgb {
    /// This colour, taken `share` of the way to `other`.
    pub(super) fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }
}
