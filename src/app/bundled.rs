//! The programs that are built into the binary.

macro_rules! bundle {
    ($($name:literal $about:literal,)*) => {
        &[$(($name, $about, include_bytes!(concat!("../../programs/", $name, ".bas"))),)*]
    };
}

/// Its name, a line about it, and its listing.
pub type Bundled = (&'static str, &'static str, &'static [u8]);

pub const PROGRAMS: &[Bundled] = bundle! {
    "guess5" "Find a five-digit number in 28 tries (Elhuyar, 1988)",
    "trick1089" "Think of a number: the answer is 1089",
    "digitswap" "Swap the first and the last digit of a number",
    "demo" "A harbour at night, with graphics and music",
};

pub fn bundled(name: &str) -> Option<&'static Bundled> {
    let name = name.to_ascii_lowercase();
    let bare = name.strip_suffix(".bas").unwrap_or(&name);
    PROGRAMS.iter().find(|program| program.0 == bare)
}
