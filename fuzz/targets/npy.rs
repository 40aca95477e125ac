//! NumPy arrays: inverting a mask changes every cell.
#![no_main]

use dashgrid::Grid;
use dashgrid::format::{MapFormat, MapOptions, Note};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let options = dashgrid_fuzz::read_as(MapFormat::Npy);
    if let Some(map) = dashgrid_fuzz::check_map(data, &options) {
        let opposite = Grid::from_fn(map.grid.rows(), map.grid.cols(), |c| !map.grid.is_open(c));
        match (MapOptions { invert: true, ..options.clone() }).read(data) {
            Ok(inverted) => assert_eq!(Ok(inverted.grid), opposite),
            Err(_) => assert_eq!(map.notes, [Note::NumbersAreWalls]),
        }
        dashgrid_fuzz::check_map(data, &MapOptions { weights: true, ..options });
    }
});
