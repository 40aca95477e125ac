//! The compiled part of the Python package. Doc comments on what Python sees are its docstrings,
//! and pytest runs their examples.

mod args;
mod arrays;
mod call;
mod cells;
mod contest;
mod grid;
mod index;
mod long_call;
mod map;
mod options;
mod pickles;
mod picture;
mod reading;
mod route;
mod searchable;
mod shared_view;

#[pyo3::pymodule]
mod _dashgrid {
    #[pymodule_export]
    use crate::{
        contest::solve,
        grid::PyGrid,
        index::PyIndex,
        map::{PyMap, load},
        picture::PyPicture,
        route::PyRoute,
        searchable::Searchable,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        crate::long_call::keep_quiet_about_memory();
        Ok(())
    }
}
