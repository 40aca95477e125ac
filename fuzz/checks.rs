//! What must hold of any input, shared by the fuzz targets.

use std::fmt::Debug;
use std::io::{self, Read};

use dashgrid::Grid;
use dashgrid::format::{Map, MapFormat, MapOptions, ReadError};

/// Gives a byte at a time, so that a buffer can end anywhere.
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

/// UTF-8 text as Windows might save it again: UTF-16, CRLF, and a blank after every line, which
/// keeps a reader off its fast paths.
pub fn resaved(data: &[u8]) -> Option<Vec<u8>> {
    let text = str::from_utf8(data).ok()?;
    let text = format!("\u{FEFF}{}", text.replace("\r\n", "\n").replace('\n', " \r\n"));
    Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
}

pub fn read_as(format: MapFormat) -> MapOptions {
    MapOptions { map_format: Some(format), ..MapOptions::new() }
}

/// Reads a map of text, which must be the same map, or be refused too, once it is [`resaved`].
pub fn check_text_map(data: &[u8], format: MapFormat) {
    let options = read_as(format);
    let map = check_map(data, &options);
    // What is judged by looking ahead may differ where the look ends.
    if let Some(resaved) = resaved(data).filter(|_| data.len() < 1 << 11) {
        assert_eq!(map, options.read(&resaved[..]).ok());
    }
}

/// Reads a map, whose marks must be open and whose grid must survive being written as text.
/// A ROS map is given an image of 2 rows and 3 columns, whichever it names.
pub fn check_map(data: &[u8], options: &MapOptions) -> Option<Map> {
    let image = |_: &str| Ok(&include_bytes!("seeds/image/plain.pgm")[..]);
    let map = read_both_ways(data, |source| options.read_with_image(source, image))?;
    assert!(map.starts.iter().chain(&map.goals).all(|&cell| map.grid.is_open(cell)));
    if map.grid.rows() * map.grid.cols() <= 1 << 16 {
        let text = map.grid.to_string();
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), text);
    }
    Some(map)
}
