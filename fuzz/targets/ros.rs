//! The YAML of a ROS map. The image is fixed, so that no input chooses a file to open.
#![no_main]

use dashgrid::format::MapFormat;

const IMAGE: &str = concat!("image: '", env!("CARGO_MANIFEST_DIR"), "/../seeds/image/plain.pgm'\n");

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let yaml = [IMAGE.as_bytes(), data].concat();
    if let Some(map) = dashgrid_fuzz::check_map(&yaml, Some(MapFormat::Ros)) {
        assert_eq!((map.grid.rows(), map.grid.cols()), (2, 3));
        assert!(map.frame().is_some_and(|frame| frame.resolution() > 0.0));
    }
});
