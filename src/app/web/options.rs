//! The choices that the page offers, which are the flags of a run, and what it must know at the start.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::app::bundled::PROGRAMS;
use crate::language::codepage::Codepage;
use crate::language::error::Error;
use crate::language::limits;
use crate::pc::model::MODELS;
use crate::pc::sound::SAMPLE_RATE;
use crate::runtime::{Caps, Settings};
use crate::tools::recover::MAX_FILE_BYTES;
use crate::tools::sweep::ROUTINES;

#[derive(Deserialize, Tsify)]
pub struct Options {
    machine: String,
    speed: String,
    caps: String,
    codepage: String,
    double: bool,
}

pub fn settings(options: &Ts<Options>) -> Result<Settings, JsError> {
    let options = options.to_rust()?;
    Ok(Settings {
        model: chosen(MODELS.map(|model| (model.name, model)), &options.machine)?,
        codepage: options.codepage.parse().map_err(refusal)?,
        max_steps: None,
        speed: options.speed.parse().map_err(refusal)?,
        caps: chosen(Caps::NAMES, &options.caps)?,
        has_double_maths: options.double,
        routines: ROUTINES,
    })
}

pub fn chosen<T, const N: usize>(choices: [(&str, T); N], name: &str) -> Result<T, JsError> {
    let found = choices.into_iter().find(|choice| choice.0 == name);
    Ok(found
        .ok_or_else(|| refusal(format!("there is no choice `{name}`")))?
        .1)
}

pub fn refusal(cause: String) -> JsError {
    JsError::new(&cause)
}

pub fn unloadable(error: Error) -> JsError {
    refusal(error.hint().into())
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Facts {
    programs: Vec<Bundled>,
    codepages: Vec<u16>,
    /// In bytes: for a program with its files, and for a picture.
    size_limit: usize,
    picture_limit: f64,
    sample_rate: u32,
}

#[derive(Serialize, Tsify)]
struct Bundled {
    name: String,
    about: String,
    listing: String,
}

#[wasm_bindgen]
pub fn facts() -> Result<Ts<Facts>, JsError> {
    let bundled = |&(name, about, listing): &(&str, &str, &[u8])| Bundled {
        name: name.into(),
        about: about.into(),
        listing: String::from_utf8_lossy(listing).into(),
    };
    let facts = Facts {
        programs: PROGRAMS.iter().map(bundled).collect(),
        codepages: Codepage::numbers().collect(),
        size_limit: limits::FILE_SIZE,
        picture_limit: MAX_FILE_BYTES as f64,
        sample_rate: SAMPLE_RATE,
    };
    Ok(facts.into_ts()?)
}
