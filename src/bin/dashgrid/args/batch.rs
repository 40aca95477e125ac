//! The flags that say how many queries are worked through.

use std::num::NonZeroUsize;

use dashgrid::{Batch, Indexing};

use super::map::LoadedMap;

#[derive(clap::Args)]
pub(crate) struct BatchArgs {
    /// The most threads to search on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,

    /// When to index the map first; the answers are the same
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    index: When,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum When {
    Auto,
    Always,
    Never,
}

fn thread_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 1")
}

impl BatchArgs {
    pub(crate) fn batch<'a>(&self, map: &'a LoadedMap) -> Batch<'a> {
        let indexing = match self.index {
            When::Auto => Indexing::Auto,
            When::Always => Indexing::Always,
            When::Never => Indexing::Never,
        };
        Batch::new(map.view.grid(), &map.query).with_threads(self.threads).with_indexing(indexing)
    }
}
