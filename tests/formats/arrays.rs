use dashgrid::format::{Map, MapFormat, ReadErrorKind};
use dashgrid::{Cell, Coords};

use super::support::{Trickle, assert_refused, options, picture};

fn npy(descr: &str, order: &str, shape: &str, values: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}  \n");
    let len = u16::try_from(header.len()).unwrap().to_le_bytes();
    [b"\x93NUMPY\x01\x00", &len[..], header.as_bytes(), values].concat()
}

/// 0, 0, -2 over 1, 0, 0 in every type that can hold it, byte order and layout.
fn files() -> Vec<Vec<u8>> {
    type Store = fn(i8) -> Vec<u8>;
    let types: [(&str, Store); 7] = [
        ("i1", |n| n.to_le_bytes().into()),
        ("i2", |n| i16::from(n).to_le_bytes().into()),
        ("i4", |n| i32::from(n).to_le_bytes().into()),
        ("i8", |n| i64::from(n).to_le_bytes().into()),
        ("f2", |n| vec![0, [0xC0, 0, 0x80, 0x3C][(n + 2) as usize]]),
        ("f4", |n| f32::from(n).to_le_bytes().into()),
        ("f8", |n| f64::from(n).to_le_bytes().into()),
    ];
    let mut files = Vec::new();
    for (name, store) in types {
        for (order, values) in [("False", [0, 0, -2, 1, 0, 0]), ("True", [0, 1, 0, 0, -2, 0])] {
            let little = values.map(store).concat();
            let big = Vec::from_iter(values.into_iter().flat_map(|n| store(n).into_iter().rev()));
            files.push(npy(&format!("'<{name}'"), order, "(2, 3)", &little));
            files.push(npy(&format!("'>{name}'"), order, "(2L, 3L)", &big));
        }
    }
    files
}

#[test]
fn zero_is_open_in_every_type_and_layout() {
    let mut files = files();
    files.push(npy("'|b1'", "False", "(2, 3)", &[0, 0, 1, 1, 0, 0]));
    files.push(npy("'|u1'", "False", "(2, 3)", &[0, 0, 255, 1, 0, 0]));
    for file in files {
        let map = Map::read(Trickle::new(&file, 3)).unwrap();
        assert_eq!((map.format, map.coords), (MapFormat::Npy, Coords::RowCol0));
        assert_eq!(picture(&map), "..# / #..");
    }
}

fn floats(values: &[f64]) -> Vec<u8> {
    let bytes = Vec::from_iter(values.iter().flat_map(|value| value.to_le_bytes()));
    npy("'<f8'", "False", &format!("(1, {}, 1)", values.len()), &bytes)
}

#[test]
fn only_a_mask_is_inverted() {
    let invert = |values: &[f64]| options("invert").read(&floats(values)[..]);
    assert_eq!(picture(&invert(&[255.0, 0.0, 255.0]).unwrap()), ".#.");
    for other in [-9999.0, f64::NAN, 50.0] {
        assert_refused(invert(&[1.0, 0.0, other]), "", "at 0,2 (row,col from 0): `invert` needs");
    }
    assert_refused(invert(&[-1.0, 0.0]), "", "`open`");
}

#[test]
fn an_array_of_weights_keeps_each_in_its_place() {
    let values =
        Vec::from_iter((0..9000).map(|n| if n % 7 == 0 { f64::INFINITY } else { n.into() }));
    let bytes = Vec::from_iter(values.iter().flat_map(|value| value.to_le_bytes()));
    for (order, [down, across]) in [("False", [100, 1]), ("True", [1, 90])] {
        for written in ["weights", "weights wall=0"] {
            let grid =
                options(written).read(&npy("'<f8'", order, "(90, 100)", &bytes)[..]).unwrap().grid;
            for (row, col) in (0..90).flat_map(|row| (0..100).map(move |col| (row, col))) {
                assert_eq!(grid.weight(Cell::new(row, col)), values[row * down + col * across]);
            }
        }
    }
    let refused = options("weights").read(&floats(&[1.0, 2.0, 0.0])[..]);
    assert_refused(refused, "", "at 0,2 (row,col from 0): expected a weight");
    let why = Map::read(&floats(&[1.0, 2.0])[..]).unwrap().why_closed.of(Cell::new(0, 0));
    assert!(why.advice().any(|advice| advice.option == "weights"), "{why}");
}

#[test]
fn an_npz_is_named() {
    let archive = [&b"PK\x03\x04"[..], &[0; 26], b"arr_0.npy"].concat();
    assert_refused(Map::read(&archive[..]), "", ".npz");
}

#[test]
fn a_legend_names_an_array_s_values() {
    for file in files() {
        let read = |legend| options(legend).read(&file[..]);
        assert_eq!(picture(&read("wall=-2").unwrap()), "..# / ...");
        assert_eq!(picture(&read("start=1 goal=-2").unwrap()), "..G / S..");
        let starts = [(0, 0), (0, 1), (1, 1), (1, 2)].map(|(row, col)| Cell::new(row, col));
        assert_eq!(read("start=0").unwrap().starts, starts);
        assert_refused(read("wall=1 open=0"), "", "found `-2`");
    }
    let floats = [0.1, f32::NAN, 0.2].map(f32::to_le_bytes).concat();
    let halves = [0x2E66, 0x7E00, 0x3266].map(u16::to_le_bytes).concat();
    for file in [npy("'<f4'", "False", "(1, 3)", &floats), npy("'<f2'", "False", "(1, 3)", &halves)]
    {
        assert_eq!(picture(&options("wall=0.1,nan").read(&file[..]).unwrap()), "##.");
    }
}

#[test]
fn rows_longer_than_a_buffer_come_back_whole() {
    let (rows, cols) = (3, 20_001);
    let values = Vec::from_iter((0..rows * cols).map(|index| u8::from(index % 7 == 0)));
    let grid = Map::read(&npy("'|u1'", "False", "(3, 20001)", &values)[..]).unwrap().grid;
    let is_open = |cell: Cell| values[cell.row * cols + cell.col] == 0;
    assert_eq!(Ok(grid), dashgrid::Grid::from_fn(rows, cols, is_open));
}

#[test]
fn other_arrays_are_refused() {
    for (descr, order, shape, cause) in [
        ("'|u1'", "False", "(2, 2, 2)", "found 3 dimensions"),
        ("'|u1'", "False", "(8,)", "found 1 dimension"),
        ("'|u1'", "False", "()", "found 0 dimensions"),
        ("'|u1'", "False", "(0, 3)", "no cells"),
        ("'|u1'", "False", "(40000, 40000)", "cut short"),
        ("'|u1'", "True", "(65536, 32769)", "too large"),
        ("'|u1'", "False", "(2, -1)", "damaged"),
        ("'|u1'", "Maybe", "(2, 2)", "damaged"),
        ("'<U1'", "False", "(1, 2)", "found `<U1`"),
        ("'<c8'", "False", "(1, 1)", "found `<c8`"),
        ("'|O'", "False", "(1, 1)", "found `|O`"),
        ("[('a', '<i4')]", "False", "(1, 2)", "found records"),
    ] {
        assert_refused(Map::read(&npy(descr, order, shape, &[0; 8])[..]), "", cause);
    }
    let endless_header = Map::read(&b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF{"[..]);
    assert_eq!(endless_header.unwrap_err().kind(), ReadErrorKind::TooLarge);
    let file = &files()[0];
    (6..file.len()).for_each(|len| assert_refused(Map::read(&file[..len]), "", "cut short"));
}
