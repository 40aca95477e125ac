//! What must hold of any input, shared by the fuzz targets.

use std::fmt::Debug;
use std::io::{self, Read};

use dashgrid::format::{Map, MapFormat, MapOptions, ReadError};

/// Gives a byte at a time, which keeps a reader off its fast paths.
struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

/// Reads `data` whole and a byte at a time. The results must agree, and an error must be printable.
pub fn read_both_ways<T: Debug + PartialEq>(
    data: &[u8],
    read: impl Fn(&mut dyn Read) -> Result<T, ReadError>,
) -> Option<T> {
    let whole = read(&mut &data[..]);
    assert_eq!(whole, read(&mut Drip(data)));
    whole.inspect_err(|error| assert!(error.to_string().len() < 1000, "{error}")).ok()
}

/// Reads a map, whose marks must be open and whose grid must survive being written as text.
pub fn check_map(data: &[u8], format: Option<MapFormat>) -> Option<Map> {
    let map = read_both_ways(data, |source| MapOptions::new().with_format(format).read(source))?;
    assert!(map.starts.iter().chain(&map.goals).all(|&cell| map.grid.is_open(cell)));
    if map.grid.rows() * map.grid.cols() <= 1 << 16 {
        assert_eq!(map.grid.to_string().parse().as_ref(), Ok(&map.grid));
    }
    Some(map)
}
