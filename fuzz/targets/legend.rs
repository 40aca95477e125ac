//! A map under a legend. The first line holds its lists, then any switches, with `|` between them.
#![no_main]

use dashgrid::Direction;
use dashgrid::format::MapOptions;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(end) = data.iter().position(|&byte| byte == b'\n') else { return };
    let first_line = String::from_utf8_lossy(&data[..end]);
    let mut lists = first_line.split('|').map(String::from);
    let [wall, open, start, goal, heavy, one_way, switches] =
        [(); 7].map(|()| lists.next().unwrap_or_default());
    let options = MapOptions {
        wall,
        open,
        start,
        goal,
        weight: Vec::from_iter((!heavy.is_empty()).then_some((heavy, 2.5))),
        exits: Vec::from_iter((!one_way.is_empty()).then_some((one_way, [Direction::Up].into()))),
        weights: switches.contains('w'),
        invert: switches.contains('i'),
        skip_rows: switches.find('r'),
        skip_cols: switches.find('c'),
        ..MapOptions::new()
    };
    dashgrid_fuzz::check_map(&data[end + 1..], &options);
});
