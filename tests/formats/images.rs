use dashgrid::Coords;
use dashgrid::format::{Map, MapFormat, ReadErrorKind};
use image::{DynamicImage, GrayImage, ImageFormat, RgbaImage};

use super::support::{assert_reads, assert_refused, encodings, options, picture, read_with};

const ROWS: &str = "..#\n#..\n";

fn greys() -> DynamicImage {
    GrayImage::from_raw(3, 2, vec![255, 128, 127, 0, 200, 254]).unwrap().into()
}

pub(crate) fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    // `write_to` is generic, and would have every encoder compiled again here.
    let file = tempfile::NamedTempFile::new().unwrap();
    image.save_with_format(file.path(), format).unwrap();
    std::fs::read(file).unwrap()
}

fn files() -> Vec<Vec<u8>> {
    vec![
        b"P1\n3 2\n001\n100".to_vec(),
        b"P2\r\n# by hand\r\n3 2\r\n15\r\n15 8 7\r\n0 9 9".to_vec(),
        b"P3 3 2 1 1 1 1 0 1 0 1 0 0 0 0 1 1 1 0 0 1 1".to_vec(),
        b"P4\n3 2\n\x20\x80".to_vec(),
        b"P5\n# by a robot\n3 2\n255\n\xFF\x80\x7F\x00\xCD\xFE".to_vec(),
        b"P4\r\n3 2\r\n\x20\x80".to_vec(),
        b"P5\r\n3 2\r\n255\r\n\xFF\x80\x7F\x00\xCD\xFE".to_vec(),
        b"P5 3 2 65535\n\xFF\xFF\x80\x00\x7F\xFF\x00\xFF\xFF\x00\x90\x00".to_vec(),
        encoded(&greys(), ImageFormat::Png),
        encoded(&greys().to_luma_alpha8().into(), ImageFormat::Png),
        encoded(&greys().to_rgba16().into(), ImageFormat::Png),
        encoded(&greys().to_rgb8().into(), ImageFormat::Gif),
        encoded(&greys(), ImageFormat::Bmp),
        encoded(&greys().to_rgb8().into(), ImageFormat::Bmp),
    ]
}

#[test]
fn darker_than_mid_grey_is_a_wall_in_every_format() {
    for (index, file) in files().iter().enumerate() {
        let map = Map::read(&file[..]).unwrap_or_else(|error| panic!("file {index}: {error}"));
        assert_eq!((map.format, map.coords), (MapFormat::Image, Coords::Xy));
        assert_eq!(map.grid.to_string(), ROWS, "file {index}");
        let inverted = options("invert").read(&file[..]).unwrap();
        assert_eq!(inverted.grid.to_string(), "##.\n.##\n", "file {index}");
    }
}

#[test]
fn a_text_image_is_read_in_every_encoding() {
    for (name, bytes) in encodings("P2\n# by hand\n3 2\n15\n15 8 7\n0 9 9\n") {
        let map = Map::read(&bytes[..]).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(map.grid.to_string(), ROWS, "{name}");
    }
}

#[test]
fn a_binary_image_is_never_read_shifted() {
    let lone_cr = Map::read(&b"P5\r2 1\r255\r\n\xFF"[..]).unwrap();
    assert_eq!(lone_cr.grid.to_string(), "#.\n");
    for file in [&b"P5\r\n2 1\r\n255\r\n\r\n\xFF"[..], b"\xEF\xBB\xBFP5\n2 1\n255\n??"] {
        assert_refused(Map::read(file), "", "saved as text");
    }
}

#[test]
fn transparency_shows_white() {
    let blacks = [0, 127, 128, 255].map(|alpha| [0, 0, 0, alpha]).concat();
    let file = encoded(&RgbaImage::from_raw(4, 1, blacks).unwrap().into(), ImageFormat::Png);
    assert_eq!(Map::read(&file[..]).unwrap().grid.to_string(), "..##\n");
}

#[test]
fn an_image_cut_anywhere_is_refused_or_whole() {
    for (index, file) in files().iter().enumerate() {
        for len in 0..file.len() {
            // Only padding or a closing mark can be spared.
            if let Ok(map) = options("format=image").read(&file[..len]) {
                assert!(len + 16 >= file.len(), "file {index} cut at {len}");
                assert_eq!(map.grid.to_string(), ROWS, "file {index} cut at {len}");
            }
        }
    }
}

/// Headers that claim a square of `side` pixels, with next to nothing behind them.
fn claims(side: u32) -> [Vec<u8>; 3] {
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, side, side).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x01]).unwrap();
    drop(writer);
    let mut bmp = encoded(&greys(), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice(&side.to_le_bytes().repeat(2));
    [format!("P5 {side} {side} 255\n...").into(), png, bmp]
}

#[test]
fn a_claimed_size_is_checked_before_decoding() {
    for file in claims(1 << 14) {
        assert_refused(Map::read(&file[..]), "", "cut short");
    }
    for file in claims((1 << 14) + 1) {
        assert_refused(Map::read(&file[..]), "", "2^28 pixels");
    }
    for file in claims(i32::MAX as u32) {
        assert_refused(Map::read(&file[..]), "", "too large");
    }
    assert_refused(Map::read(&b"P5 0 3 255\n"[..]), "", "no pixels");
}

/// Four blocks of 8×8 pixels side by side, over four more. Only the first two are black.
fn jpeg() -> Vec<u8> {
    let image = GrayImage::from_fn(32, 16, |x, y| [if x < 16 && y < 8 { 0 } else { 255 }].into());
    encoded(&image.into(), ImageFormat::Jpeg)
}

#[test]
fn an_image_is_turned_as_its_exif_says() {
    for tag in 1..=8 {
        let start =
            b"\xFF\xD8\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let file = [&start[..], &[tag, 0, 0, 0, 0, 0, 0], &jpeg()[2..]].concat();
        let mut shown = image::load_from_memory(&file).unwrap();
        shown.apply_orientation(image::metadata::Orientation::from_exif(tag).unwrap());
        let expected = Map::read(&encoded(&shown, ImageFormat::Png)[..]).unwrap().grid;
        assert_eq!(expected.to_string().matches('#').count(), 16 * 8);
        assert_eq!(Map::read(&file[..]).unwrap().grid, expected, "orientation {tag}");

        let mut png = Vec::new();
        let mut writer = png::Encoder::new(&mut png, 32, 16).write_header().unwrap();
        writer.write_chunk(png::chunk::eXIf, &file[12..38]).unwrap();
        writer.write_image_data(image::load_from_memory(&file).unwrap().as_bytes()).unwrap();
        writer.finish().unwrap();
        assert_eq!(Map::read(&png[..]).unwrap().grid, expected, "a PNG of orientation {tag}");
    }
}

#[test]
fn a_jpeg_is_never_filled_in() {
    let mut file = jpeg();
    (3..file.len()).for_each(|len| assert!(Map::read(&file[..len]).is_err(), "cut at {len}"));
    let size = file.windows(2).position(|marker| marker == b"\xFF\xC0").unwrap() + 5;
    file[size..size + 4].copy_from_slice(&[4, 0, 4, 0]);
    assert_refused(Map::read(&file[..]), "", "cut short");
}

#[test]
fn greys_that_mid_grey_does_not_divide_need_a_threshold() {
    for (text, threshold, expected) in [
        ("P2 3 1 255 0 1 0", 1, "#.#"),
        ("P2 3 1 65535 0 1 0", 1, "#.#"),
        ("P2 3 1 255 255 180 255", 218, ".#."),
        ("P2 3 1 255 254 205 0", 206, ".##"),
    ] {
        assert_refused(read_with(text, ""), "", &format!("`threshold: {threshold}`"));
        assert_reads(text, &format!("threshold={threshold}"), expected);
    }
    for (text, expected) in
        [("P2 3 1 1 0 1 0", "#.#"), ("P2 2 1 255 9 9", "##"), ("P2 4 1 255 204 205 206 0", "...#")]
    {
        assert_reads(text, "", expected);
    }
    assert_refused(read_with("01", "threshold=1"), "", "not for this plain-text map");
}

#[test]
fn greys_are_weights_in_the_file_s_own_scale() {
    for white in [9, 255, 1000, 65535] {
        let text = format!("P2 4 1 {white} 1 7 {white} 0");
        assert_reads(&text, "weights wall=0", &format!(".(7)({white})#"));
        assert_reads(&text, "weight=7:2", "#(2).#");
        assert_refused(read_with(&text, "weights"), "", "at the pixel 3,0: expected a weight");
    }
    let clear = RgbaImage::from_raw(2, 1, vec![3, 3, 3, 255, 3, 3, 3, 0]).unwrap().into();
    let map = options("weights").read(&encoded(&clear, ImageFormat::Png)[..]).unwrap();
    assert_eq!(picture(&map), "(3)#");
}

#[test]
fn other_formats_are_named() {
    for options in [options(""), options("format=image")] {
        let error = options.read(&b"II*\0\x08\0\0\0"[..]).unwrap_err();
        assert_eq!(error.kind(), ReadErrorKind::Unsupported);
        assert!(error.to_string().contains("TIFF"), "{error}");
    }
}
