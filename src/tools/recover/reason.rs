//! Why a character is worth a look.

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub enum Reason {
    Unclear,
    Stray,
    Graphic,
    Cut,
    Order,
    Syntax,
    Checksum,
}

impl Reason {
    /// It is in the JSON, and so never changes.
    pub fn code(self) -> &'static str {
        match self {
            Reason::Unclear => "unclear",
            Reason::Stray => "stray",
            Reason::Graphic => "graphic",
            Reason::Cut => "cut",
            Reason::Order => "order",
            Reason::Syntax => "syntax",
            Reason::Checksum => "checksum",
        }
    }

    /// Whether other characters of the same shape would raise the same doubt.
    pub fn is_about_shape(self) -> bool {
        matches!(self, Reason::Unclear | Reason::Stray | Reason::Graphic)
    }

    pub fn words(self) -> &'static str {
        match self {
            Reason::Unclear => "this is unclear",
            Reason::Stray => "this may be no part of the line",
            Reason::Graphic => "this is an inverse or a graphic character",
            Reason::Cut => "a part of the line may be missing here",
            Reason::Order => "the number is out of order",
            Reason::Syntax => "this is not valid in the machine's BASIC",
            Reason::Checksum => "the checksum does not match",
        }
    }
}
