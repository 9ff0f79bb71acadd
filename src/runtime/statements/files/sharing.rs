//! ACCESS, SHARED and LOCK. They hold between the file numbers of this program, not other processes.

use std::ops::RangeInclusive;

use super::{Device, File, Files};
use crate::runtime::statements::prelude::*;

const LAST_RECORD: i32 = 1 << 25;

pub fn record_number(number: Number) -> Result<u64> {
    match number.round() {
        number @ 1..=LAST_RECORD => Ok(number as u64),
        _ => fail!(
            BAD_RECORD_NUMBER,
            "records are numbered from 1 to {LAST_RECORD}"
        ),
    }
}

const EVERY_RECORD: RangeInclusive<u64> = 0..=u64::MAX;

/// A set of READ and WRITE.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rights(u8);

impl Rights {
    const NONE: Rights = Rights(0);
    pub const READ: Rights = Rights(1);
    pub const WRITE: Rights = Rights(2);
    pub const BOTH: Rights = Rights(3);

    /// From the word after ACCESS or LOCK, and whether WRITE follows it.
    pub fn named(words: (Right, bool)) -> Rights {
        match words {
            (Right::Read, true) => Rights::BOTH,
            (Right::Read, false) => Rights::READ,
            (Right::Write, _) => Rights::WRITE,
        }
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
    pub fn new(access: Option<Rights>, shared: bool, denied: Option<Rights>) -> Sharing {
        let (denied, locks) = (denied.or(shared.then_some(Rights::NONE)), Vec::new());
        Sharing {
            access,
            denied,
            locks,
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
            return fail!(
                PERMISSION_DENIED,
                "{path} is open, and not shared in that way"
            );
        }
        Ok(())
    }

    /// Holds a read or a write to the file's ACCESS, and to what its other numbers have locked.
    pub(super) fn permit(&mut self, number: u8, wanted: Rights, record: u64) -> Result<()> {
        let access = self.get(number)?.sharing.access;
        if access.is_some_and(|access| !access.meet(wanted)) {
            return fail!(PATH_ACCESS, "the ACCESS of #{number} does not allow this");
        }
        let name = &self.open[&number].name;
        for (&other, file) in &self.open {
            let sharing = &file.sharing;
            let code = match sharing {
                _ if other == number || file.name != *name => continue,
                _ if sharing.denied.is_some_and(|denied| denied.meet(wanted)) => Code::PATH_ACCESS,
                _ if sharing.locks.iter().any(|lock| lock.contains(&record)) => {
                    Code::PERMISSION_DENIED
                }
                _ => continue,
            };
            return Err(code.because(format!("#{other} has locked this")));
        }
        Ok(())
    }
}

impl Machine {
    pub(in crate::runtime) fn lock(
        &mut self,
        change: Locking,
        file: u8,
        first: Option<Number>,
        last: Option<Number>,
    ) -> Flow<()> {
        let record = |number: Option<Number>| number.map(record_number).transpose();
        let range = match (record(first)?, record(last)?) {
            (None, None) => EVERY_RECORD,
            _ if !self.files.get(file)?.is_random() => EVERY_RECORD,
            (first, last) => first.unwrap_or(1)..=last.or(first).unwrap_or(1),
        };
        let name = self.files.get(file)?.name.clone();
        let meets =
            |lock: &RangeInclusive<u64>| lock.start() <= range.end() && range.start() <= lock.end();
        let has_some = |file: &File| file.sharing.locks.iter().any(meets);
        let taken = self.files.with_name(&name).any(has_some);
        let locks = &mut self.files.get(file)?.sharing.locks;
        match (change, locks.iter().position(|lock| *lock == range)) {
            (Locking::Lock, None) if !taken => locks.push(range),
            (Locking::Unlock, Some(index)) => drop(locks.remove(index)),
            (Locking::Lock, _) => {
                return fail!(PERMISSION_DENIED, "some of that is locked already");
            }
            _ => {
                return fail!(
                    PERMISSION_DENIED,
                    "UNLOCK must name the records of its LOCK"
                );
            }
        }
        Ok(())
    }
}
