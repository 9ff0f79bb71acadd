//! The only code that creates, changes or deletes a file; `clippy.toml` forbids that anywhere else.
//!
//! There is one rule: the old content of a user's file can always be restored. `user_files` makes the
//! changes, and has `backups` copy the old content first. `state` and `recovery` manage rbasic's own files.

#![allow(clippy::disallowed_methods)]

mod atomic;
mod backups;
pub mod recovery;
pub mod state;
mod user_files;

pub use atomic::{folder_of, real_path};
pub use user_files::{
    Replacement, UserFiles, open_for_appending, remove_own, replace_with_bak, save, write_new,
    write_own,
};
