//! The YAML of a ROS map.
#![no_main]

use dashgrid::format::MapFormat;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let options = dashgrid_fuzz::read_as(MapFormat::Ros);
    if let Some(map) = dashgrid_fuzz::check_map(data, &options) {
        assert_eq!((map.grid.rows(), map.grid.cols()), (2, 3));
        assert!(map.frame().is_some_and(|frame| frame.resolution() > 0.0));
    }
});
