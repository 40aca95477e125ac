use std::io::ErrorKind;

use dashgrid::format::Table;
use dashgrid::{Cell, CostField, Query, Solver};

fn field() -> CostField {
    let grid = "..#.\n#.#.".parse().unwrap();
    Solver::new().cost_field(&grid, &Query::starting_at(Cell::new(0, 0))).unwrap()
}

#[test]
fn csv_has_a_line_for_each_row() {
    let mut csv = Vec::new();
    Table::of_field(&field()).write_csv(&mut csv).unwrap();
    assert_eq!(csv, b"0,1,-1,-1\n-1,2,-1,-1\n");
}

#[test]
fn npy_has_an_aligned_header_and_little_endian_rows() {
    let mut npy = Vec::new();
    Table::of_field(&field()).write_npy(&mut npy).unwrap();
    assert_eq!(&npy[..8], b"\x93NUMPY\x01\x00");
    let data = 10 + usize::from(u16::from_le_bytes([npy[8], npy[9]]));
    assert_eq!((data % 64, npy[data - 1]), (0, b'\n'));
    let header = npy[10..data].trim_ascii_end();
    assert_eq!(header, b"{'descr': '<i4', 'fortran_order': False, 'shape': (2, 4), }");
    assert_eq!(npy[data..], [0, 1, -1, -1, -1, 2, -1, -1].map(i32::to_le_bytes).concat());
}

#[test]
fn a_full_destination_is_an_error() {
    assert_eq!(
        Table::of_field(&field()).write_csv(&mut [0; 5][..]).unwrap_err().kind(),
        ErrorKind::WriteZero
    );
    assert_eq!(
        Table::of_field(&field()).write_npy(&mut [0; 130][..]).unwrap_err().kind(),
        ErrorKind::WriteZero
    );
}
