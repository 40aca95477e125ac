//! A map of any format, recognised from its content.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // A complete ROS map would open whichever file it names. The `ros` target covers those.
    let letters = Vec::from_iter(data.iter().copied().filter(u8::is_ascii_alphabetic));
    if !letters.windows(10).any(|window| window == b"freethresh") {
        dashgrid_fuzz::check_map(data, None);
    }
});
