//! Devices that this PC lacks: a light pen, and drivers that take control strings.

use super::prelude::*;

fn at_rest(which: u8, last: u8) -> Flow<i32> {
    if which > last {
        return illegal(format!("this function takes 0 to {last}"));
    }
    Ok(0)
}

impl Machine {
    pub(super) fn pen(&mut self, which: u8) -> Flow<i32> {
        at_rest(which, 9)
    }

    pub(super) fn exterr(&mut self, which: u8) -> Flow<i32> {
        at_rest(which, 3)
    }

    pub(super) fn ioctl(&mut self, _file: u8, _text: Bytes) -> Flow<()> {
        illegal("IOCTL is not supported: no device here takes control strings")
    }

    pub(super) fn ioctl_string(&mut self, _file: u8) -> Flow<Bytes> {
        illegal("IOCTL$ is not supported: no device here has a control string")
    }
}
