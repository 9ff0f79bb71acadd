//! The disk of a run that must touch no file.

use std::io::Write;

use crate::language::error::{Code, Result};
use crate::pc::host::{Access, Change, Directory, Disk, Job, Stream};

pub struct NoDisk;

fn refusal<T>() -> Result<T> {
    Err(Code::DEVICE_UNAVAILABLE.because("this run has no files, printer or shell"))
}

impl Disk for NoDisk {
    fn open(&mut self, _: &str, _: Access) -> Result<Box<dyn Stream>> {
        refusal()
    }

    fn back_up(&mut self, _: &str, _: &[u8]) -> Result<Option<String>> {
        refusal()
    }

    fn list(&mut self, _: &str) -> Result<Directory> {
        refusal()
    }

    fn change(&mut self, _: Change<'_>) -> Result<()> {
        refusal()
    }

    fn printer(&mut self) -> Result<(String, Box<dyn Write>)> {
        refusal()
    }

    fn shell(&mut self, _: &str) -> Result<Job> {
        refusal()
    }
}
