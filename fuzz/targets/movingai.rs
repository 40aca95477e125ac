//! Moving AI maps.
#![no_main]

use dashgrid::format::MapFormat;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    dashgrid_fuzz::check_text_map(data, MapFormat::MovingAi);
});
