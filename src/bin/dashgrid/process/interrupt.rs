//! Turns Ctrl-C and SIGTERM into an error that unwinds the work, so that everything is tidied.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted;

/// The number of the signal that arrived, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on a signal makes [`check`] fail, and no longer ends the process.
pub(crate) fn defer() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
    }
    Ok(())
}

pub(crate) fn check() -> Result<(), Interrupted> {
    if SIGNAL.load(Ordering::Relaxed) == 0 { Ok(()) } else { Err(Interrupted) }
}

/// If a signal arrived, dies of it, so that a calling shell sees why.
pub(crate) fn reraise() -> io::Result<()> {
    match SIGNAL.load(Ordering::Relaxed) {
        0 => Ok(()),
        signal => signal_hook::low_level::emulate_default_handler(signal as _),
    }
}
