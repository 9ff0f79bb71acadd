//! Any bytes as a file for `check --fix`.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| rbasic::fuzzing::fix(file));
