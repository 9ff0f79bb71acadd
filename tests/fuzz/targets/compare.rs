//! Any bytes for `compare`: against themselves, and the first half against the second.

#![no_main]

use rbasic::fuzzing::compare;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    assert_ne!(compare(file, file), Some(false));
    let (typed, printed) = file.split_at(file.len() / 2);
    compare(typed, printed);
});
