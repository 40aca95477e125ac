//! ESRI ASCII grids, as walls and as weights.
#![no_main]

use dashgrid::format::{MapFormat, MapOptions};
use dashgrid_fuzz::{check_map, check_text_map, read_as};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check_text_map(data, MapFormat::Esri);
    if let Some(map) = check_map(data, &MapOptions { weights: true, ..read_as(MapFormat::Esri) }) {
        assert!(map.grid.has_weights() && map.frame().is_some());
    }
});
