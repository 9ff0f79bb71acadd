//! ACCESS, SHARED and LOCK. They hold between the file numbers of this program, not other processes.

use std::ops::RangeInclusive;

use super::records::record_number;
use super::{Device, File, Files};
use crate::language::error::{Code, Result};
use crate::runtime::args::Args;

const EVERY_RECORD: RangeInclusive<u64> = 0..=u64::MAX;

/// A set of READ and WRITE.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rights(u8);

impl Rights {
    const NONE: Rights = Rights(0);
    pub const READ: Rights = Rights(1);
    pub const WRITE: Rights = Rights(2);
    pub const BOTH: Rights = Rights(3);

    /// From the two operands after ACCESS or LOCK.
    fn named(args: &Args, index: usize) -> Option<Rights> {
        Some(match args.word(index)? {
            "READ" if args.has(index + 1) => Rights::BOTH,
            "READ" => Rights::READ,
            _ => Rights::WRITE,
        })
    }

    fn meet(self, other: Rights) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Default)]
pub struct Sharing {
    pub access: Option<Rights>,
    /// What other numbers may not do, if OPEN said SHARED or LOCK.
    denied: Option<Rights>,
    locks: Vec<RangeInclusive<u64>>,
}

impl Sharing {
    /// From the operands of OPEN.
    pub fn asked(args: &Args) -> Sharing {
        let denied = Rights::named(args, 8).or(args.has(6).then_some(Rights::NONE));
        Sharing {
            access: Rights::named(args, 4),
            denied,
            locks: Vec::new(),
        }
    }

    /// Whether this keeps out another number, which has or wants those rights.
    fn bars(&self, other: &Sharing, rights: Rights) -> bool {
        match (self.denied, other.denied) {
            (None, None) => false,
            (Some(denied), Some(_)) => denied == Rights::BOTH || denied.meet(rights),
            _ => true,
        }
    }
}

impl File {
    /// Without ACCESS, a file has taken all the rights that its mode can use.
    fn rights(&self) -> Rights {
        self.sharing.access.unwrap_or(match self.device {
            Device::Input(_) => Rights::READ,
            Device::Output(_) => Rights::WRITE,
            _ => Rights::BOTH,
        })
    }
}

impl Files {
    pub(super) fn require_shareable(&self, path: &str, new: &Sharing) -> Result<()> {
        // Without ACCESS, it makes do with what it can get.
        let wanted = new.access.unwrap_or(Rights::NONE);
        let clashes =
            |file: &File| file.sharing.bars(new, wanted) || new.bars(&file.sharing, file.rights());
        if self.with_name(path).any(clashes) {
            return Err(Code::PERMISSION_DENIED
                .because(format!("{path} is open, and not shared in that way")));
        }
        Ok(())
    }

    /// Holds a read or a write to the file's ACCESS, and to what its other numbers have locked.
    pub(super) fn permit(&mut self, number: u8, wanted: Rights, record: u64) -> Result<()> {
        if self
            .get(number)?
            .sharing
            .access
            .is_some_and(|access| !access.meet(wanted))
        {
            return Err(
                Code::PATH_ACCESS.because(format!("the ACCESS of #{number} does not allow this"))
            );
        }
        let name = &self.open[&number].name;
        for (other, file) in self
            .open
            .iter()
            .filter(|(other, file)| **other != number && file.name == *name)
        {
            let code = match &file.sharing {
                Sharing {
                    denied: Some(denied),
                    ..
                } if denied.meet(wanted) => Code::PATH_ACCESS,
                Sharing { locks, .. } if locks.iter().any(|lock| lock.contains(&record)) => {
                    Code::PERMISSION_DENIED
                }
                _ => continue,
            };
            return Err(code.because(format!("#{other} has locked this")));
        }
        Ok(())
    }

    /// The operands: file, first record, TO, last record.
    pub fn lock(&mut self, args: &Args, locking: bool) -> Result<()> {
        let record = |index: usize| args.optional_integer(index).map(record_number).transpose();
        let range = match (record(1)?, record(3)?) {
            (None, None) => EVERY_RECORD,
            _ if !self.get(args.byte(0))?.is_random() => EVERY_RECORD,
            (first, last) => first.unwrap_or(1)..=last.or(first).unwrap_or(1),
        };
        let name = self.get(args.byte(0))?.name.clone();
        let overlaps =
            |lock: &RangeInclusive<u64>| lock.start() <= range.end() && range.start() <= lock.end();
        let taken = self
            .with_name(&name)
            .any(|file| file.sharing.locks.iter().any(overlaps));
        let locks = &mut self.get(args.byte(0))?.sharing.locks;
        match locks.iter().position(|lock| *lock == range) {
            None if locking && !taken => locks.push(range),
            Some(index) if !locking => drop(locks.remove(index)),
            _ if locking => {
                return Err(Code::PERMISSION_DENIED.because("some of that is locked already"));
            }
            _ => {
                return Err(Code::PERMISSION_DENIED
                    .because("UNLOCK must name the same records as its LOCK"));
            }
        }
        Ok(())
    }
}
