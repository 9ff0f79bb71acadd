//! The machines that rbasic can be, and all that differs between them.

use super::graphics::{Mode, PC_MODES, PCJR_MODES, TANDY_MODES};

#[derive(Debug, PartialEq, Eq)]
pub struct Model {
    /// As `--machine` names it.
    pub name: &'static str,
    /// Whether its BASIC has the forms that the tables mark `Tandy`, and its screen scrolls 25 rows.
    pub has_tandy_basic: bool,
    pub modes: &'static [Mode],
    /// The bytes for pages of graphics, until `CLEAR ,,,n` says otherwise.
    pub video_memory: usize,
    /// The EGA has 64 colours, and ports of its own.
    pub has_ega: bool,
    pub voices: Voices,
    /// ON KEY numbers the arrows after these.
    pub function_keys: u8,
    /// Whether BSAVE writes its header again at the end.
    pub repeats_image_header: bool,
    /// What listings know it by: addresses in the ROM, and the bytes there.
    pub marks: &'static [(usize, u8)],
    /// Rounds of an empty loop in a second. docs/performance.md derives the PC's.
    pub pace: u32,
}

/// When the chip with three voices and noise can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voices {
    Never,
    AfterSoundOn,
    /// Only NOISE heeds SOUND OFF.
    Always,
}

pub const PC: Model = Model {
    name: "pc",
    has_tandy_basic: false,
    modes: &PC_MODES,
    video_memory: 256 << 10,
    has_ega: true,
    voices: Voices::Never,
    function_keys: 10,
    repeats_image_header: false,
    marks: &[(0xFFFFE, 0xFF)],
    pace: 650,
};

const PCJR: Model = Model {
    name: "pcjr",
    has_tandy_basic: true,
    modes: &PCJR_MODES,
    video_memory: 16 << 10,
    has_ega: false,
    voices: Voices::AfterSoundOn,
    marks: &[(0xFFFFE, 0xFD)],
    ..PC
};

/// A Tandy 1000 EX, whose clock is half as fast again as the PC's.
const TANDY: Model = Model {
    name: "tandy",
    modes: &TANDY_MODES,
    voices: Voices::Always,
    function_keys: 12,
    repeats_image_header: true,
    marks: &[(0xFFFFE, 0xFF), (0xFC000, 0x21)],
    pace: PC.pace * 3 / 2,
    ..PCJR
};

pub const MODELS: [&Model; 3] = [&PC, &TANDY, &PCJR];

impl Model {
    pub fn mode(&self, number: u8) -> Option<&'static Mode> {
        self.modes.iter().find(|mode| mode.number == number)
    }

    /// The first machine that has this graphics mode.
    pub fn with_mode(number: u8) -> Option<&'static Model> {
        let has_it = |model: &&Model| model.mode(number).is_some();
        MODELS.into_iter().find(has_it)
    }
}

impl Default for &Model {
    fn default() -> Self {
        &PC
    }
}
