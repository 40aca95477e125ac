//! Running out of memory ends the program with an error and exit code 2, not with an abort.

#![allow(unsafe_code, reason = "an allocator and a signal handler")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, OnceLock};

use crate::exit::Exit;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

static ADVICE: OnceLock<&str> = OnceLock::new();
static IS_READING: AtomicBool = AtomicBool::new(false);

/// Says what would take less memory, for the message.
pub(crate) fn advise(advice: &'static str) {
    ADVICE.get_or_init(|| advice);
}

/// Runs one of the library's readers, which report a lack of memory themselves, with its place.
pub(crate) fn reading<T>(read: impl FnOnce() -> T) -> T {
    IS_READING.store(true, Ordering::Relaxed);
    let result = read();
    IS_READING.store(false, Ordering::Relaxed);
    result
}

struct Allocator;

// SAFETY: every call goes to the system's allocator, whose result is returned as it is.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` asks for.
        let block = unsafe { System.alloc(layout) };
        if layout.align() == dashgrid::room::PROBE_ALIGNMENT { block } else { checked(block) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`.
        checked(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        if !IS_READING.load(Ordering::Relaxed) {
            give_up();
        }
        // An allocation that the reader does not check, as in a decoder, ends in an abort.
        #[cfg(unix)]
        give_up_on_abort();
    }
    block
}

#[cfg(unix)]
#[cold]
fn give_up_on_abort() {
    extern "C" fn handler(_: libc::c_int) {
        give_up();
    }
    // SAFETY: `abort` raises the signal on its own thread, where the handler writes and exits.
    unsafe { libc::signal(libc::SIGABRT, handler as *const () as libc::sighandler_t) };
}

/// Allocates nothing, and runs no destructor.
#[cold]
fn give_up() -> ! {
    // Threads that run out together print one message.
    static MESSAGE: Once = Once::new();
    MESSAGE.call_once(|| {
        let advice = ADVICE.get().unwrap_or(&"a smaller input would take less");
        // There is nowhere left to report a failure to write here.
        let _ = writeln!(io::stderr(), "error: there is not enough memory: {advice}");
    });
    signal_hook::low_level::exit(Exit::Bad as i32)
}
