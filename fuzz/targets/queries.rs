//! Lists: each query or point has a line of its own, and names a cell or is off the map.
#![no_main]

use dashgrid::format::{ListOptions, PointList, QueryList};
use dashgrid::{Coords, Frame, Grid, PointError};
use dashgrid_fuzz::read_both_ways;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let grid = Grid::new(3, 5).unwrap();
    let check = |coords: Coords, point| match coords.cell(point, &grid) {
        Ok(cell) => assert!(grid.contains(cell)),
        Err(error) => assert_eq!(error, PointError::Outside),
    };
    for coords in [Coords::RowCol, Coords::Metres(Frame::new(0.5, [-1.0, 2.0], 1.0).unwrap())] {
        let header = [None, Some(true), Some(false)][data.len() % 3];
        for columns in ["", "2,3,5,4", "a,b,1,2", "a,1"] {
            let columns = columns.split_terminator(',').map(String::from).collect();
            let options = ListOptions { columns, header };
            if let Some(list) =
                read_both_ways(data, |s| QueryList::read(s, &grid, coords, &options))
            {
                assert!(list.queries.is_sorted_by(|a, b| a.line < b.line));
                let points = list.queries.iter().flat_map(|query| [query.start, query.goal]);
                points.for_each(|point| check(list.coords, point));
            }
            if let Some(list) = read_both_ways(data, |s| PointList::read(s, coords, &options)) {
                assert!(list.points.is_sorted_by(|a, b| a.line < b.line));
                list.points.iter().for_each(|listed| check(coords, listed.point));
            }
        }
    }
});
