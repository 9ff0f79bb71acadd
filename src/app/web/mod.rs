//! What the page in `web/` calls. Its types become TypeScript's, and its offsets count UTF-16 units.

mod editing;
mod offsets;
mod options;
mod recovering;
mod running;
