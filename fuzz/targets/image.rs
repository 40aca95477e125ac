//! Images.
#![no_main]

use dashgrid::format::MapFormat;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    dashgrid_fuzz::check_map(data, &dashgrid_fuzz::read_as(MapFormat::Image));
});
