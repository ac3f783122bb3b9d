//! Training frees and takes large buffers at every step, which the system's allocator maps afresh each time.

use libmimalloc_sys::{mi_option_set, mi_option_t};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `mi_option_purge_delay`, which the bindings do not name: the milliseconds after which free pages are given back.
const PURGE_DELAY: mi_option_t = 15;

/// Keeps free pages for a minute. By default they go after a second, which is less than one step of a large batch.
/// Call it before any thread starts.
#[allow(unsafe_code, reason = "the allocator's options have no safe wrapper")]
pub fn keep_pages() {
    // SAFETY: it stores an integer in the allocator's table of options, and no other thread allocates yet.
    unsafe { mi_option_set(PURGE_DELAY, 60_000) }
}

#[test]
#[allow(unsafe_code, reason = "the allocator's options have no safe wrapper")]
fn the_option_is_still_the_one_whose_default_is_a_second() {
    // SAFETY: it only reads the table of options.
    assert_eq!(unsafe { libmimalloc_sys::mi_option_get(PURGE_DELAY) }, 1_000);
}
