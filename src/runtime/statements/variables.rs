//! DIM, ERASE, OPTION BASE and FRE.

use super::prelude::*;

/// What GW-BASIC 3.23 has free when it starts.
const MEMORY: usize = 60300;
/// The limits are wider than the original's, so FRE never drops below this.
const LEAST_FREE: usize = 4096;
/// Of a stored line: the next one's address, its number and its closing zero.
const LINE_OVERHEAD: usize = 5;

impl Machine {
    pub(super) fn dim(&mut self, array: &Place) -> Flow<()> {
        let bounds = array.indices.iter().map(|bound| narrow(self.index(bound)?));
        let bounds: Vec<i16> = bounds.collect::<Flow<_>>()?;
        if !bounds.is_empty() {
            self.variables.dimension(array.slot, &bounds)?;
        }
        Ok(())
    }

    pub(super) fn erase(&mut self, slot: Slot) -> Flow<()> {
        let array = &self.variables.arrays[slot];
        if array.lengths.is_empty() {
            return illegal(format!("there is no array {}()", array.name));
        }
        self.variables.erase(slot);
        Ok(())
    }

    pub(super) fn option_base(&mut self, base: Base) -> Flow<()> {
        Ok(self.variables.set_base((base == Base::One).into())?)
    }

    pub(super) fn free_memory(&mut self, _unused: Value) -> Flow<i32> {
        // This visits every line and every string.
        self.end_burst();
        let lines = self
            .program
            .lines()
            .map(|(_, line)| LINE_OVERHEAD + line.text().len());
        let used = lines.sum::<usize>() + self.variables.bytes_used();
        Ok(MEMORY.saturating_sub(used).max(LEAST_FREE) as i32)
    }
}
