//! Contest cases: whatever is read can be written in either layout and read again.
#![no_main]

use std::io::Read;

use dashgrid::format::{Case, CaseReader, Layout, ReadError};

fn read(source: &mut dyn Read) -> Result<Vec<Case>, ReadError> {
    CaseReader::new(source).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let cases = dashgrid_fuzz::read_both_ways(data, read);
    if let Some(resaved) = dashgrid_fuzz::resaved(data) {
        assert_eq!(cases, read(&mut &resaved[..]).ok());
    }
    for case in cases.unwrap_or_default() {
        assert!(case.grid.is_open(case.start) && case.grid.is_open(case.goal));
        let mut text = Vec::new();
        case.write(&mut text, Layout::AtCoder).unwrap();
        case.write(&mut text, Layout::Codeforces).unwrap();
        assert_eq!(read(&mut &text[..]), Ok(vec![case; 2]));
    }
});
