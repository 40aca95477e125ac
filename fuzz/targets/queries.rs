//! Query files: each query has a line of its own, and points that are cells or off the map.
#![no_main]

use dashgrid::format::QueryList;
use dashgrid::{Coords, Frame, Grid, PointError};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let grid = Grid::new(3, 5).unwrap();
    for coords in [Coords::RowCol, Coords::Metres(Frame::new(0.5, [-1.0, 2.0], 1.0).unwrap())] {
        let list = dashgrid_fuzz::read_both_ways(data, |from| QueryList::read(from, &grid, coords));
        let Some(list) = list else { continue };
        assert!(list.queries.is_sorted_by(|a, b| a.line < b.line));
        for point in list.queries.iter().flat_map(|query| [query.start, query.goal]) {
            match list.coords.cell(point, &grid) {
                Ok(cell) => assert!(grid.contains(cell)),
                Err(error) => assert_eq!(error, PointError::Outside),
            }
        }
    }
});
