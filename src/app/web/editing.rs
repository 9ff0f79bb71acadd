//! Opening, colouring, checking, repairing and converting a listing.

use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::offsets::{Offsets, Stretch};
use super::options::{Options, chosen, settings, unloadable};
use crate::language::program::is_tokenised;
use crate::listing::saving::unfaithfulness;
use crate::listing::{self, as_file, as_written};
use crate::tools::check::{self, Diagnostic, Output, Severity};
use crate::tools::colouring::{Role, roles};
use crate::tools::convert::{self, Target};
use crate::tools::recover::Kind;

/// An editor has no use for more marks.
const MOST_FAULTS: usize = 1000;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Likeness {
    Picture,
    Program,
    Data,
}

/// A data file may start its rows with numbers too, but most of them are then no BASIC.
#[wasm_bindgen]
pub fn likeness(file: &[u8], options: Ts<Options>) -> Result<Ts<Likeness>, JsError> {
    let codepage = settings(&options)?.codepage;
    let is_mostly_basic = |reading: listing::Reading| {
        let program = reading.program();
        let sound = program
            .lines()
            .filter(|(_, line)| listing::starts_with_statement(line.text()));
        2 * sound.count() > program.lines().count()
    };
    let likeness = match Kind::of(file) {
        Some(_) => Likeness::Picture,
        None if listing::read(file, &codepage).is_ok_and(is_mostly_basic) => Likeness::Program,
        None => Likeness::Data,
    };
    Ok(likeness.into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct Opened {
    listing: String,
    notes: Vec<String>,
}

/// Text stays as it was written, with its faults, if it still means the same without its encoding and line ends.
#[wasm_bindgen]
pub fn open(file: &[u8], options: Ts<Options>) -> Result<Ts<Opened>, JsError> {
    let codepage = &settings(&options)?.codepage;
    let reading = listing::read(file, codepage).map_err(unloadable)?;
    let is_same = |text: &String| {
        reading
            .repairs
            .iter()
            .any(|repair| repair.refusal().is_some())
            || unfaithfulness(&as_file(text), &reading.program(), codepage).is_none()
    };
    let written = as_written(file, codepage)
        .ok()
        .filter(|_| !is_tokenised(file));
    // What loading would do to text that stays as it is, `faults` tells.
    let (listing, notes) = match written.filter(is_same) {
        Some(text) => (text, Vec::new()),
        None => {
            let converted = convert::convert(&reading, Target::Utf8, codepage);
            let as_text = |obstacle| format!("as text, {obstacle}");
            let mut notes = reading.notes();
            notes.extend(converted.obstacles.iter().map(as_text));
            (String::from_utf8(converted.file)?, notes)
        }
    };
    Ok(Opened { listing, notes }.into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct Colouring(Vec<(usize, usize, String)>);

#[wasm_bindgen]
pub fn colouring(row: &str) -> Result<Ts<Colouring>, JsError> {
    let name = |role| match role {
        Role::Keyword => "keyword",
        Role::LineNumber => "line-number",
        Role::Number => "number",
        Role::String => "string",
        Role::Remark => "remark",
    };
    let parts = roles(row.encode_utf16().map(u32::from)).into_iter();
    let parts = parts.map(|(range, role)| (range.start, range.end, name(role).into()));
    Ok(Colouring(parts.collect()).into_ts()?)
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    stretch: Stretch,
    is_error: bool,
    code: String,
    message: String,
    help: Option<String>,
    /// What was probably meant in place of the stretch.
    edit: Option<String>,
    /// Whether `fixed` repairs it.
    fixable: bool,
}

#[wasm_bindgen]
pub fn faults(listing: &str, options: Ts<Options>) -> Result<Vec<Ts<Fault>>, JsError> {
    let (settings, offsets) = (settings(&options)?, Offsets::new(listing));
    let reading = listing::read(&as_file(listing), &settings.codepage).map_err(unloadable)?;
    let fault = |found: Diagnostic| {
        let fault = Fault {
            stretch: offsets.stretch(&found.entry, found.span),
            is_error: found.severity == Severity::Error,
            code: found.rule.code().into(),
            message: found.message,
            help: found.help,
            edit: found.edit,
            fixable: found.fixable,
        };
        Ok(fault.into_ts()?)
    };
    let found = check::diagnose(&reading, &settings).into_iter();
    found.take(MOST_FAULTS).map(fault).collect()
}

#[wasm_bindgen]
pub fn fixed(listing: &str, options: Ts<Options>) -> Result<String, JsError> {
    let codepage = settings(&options)?.codepage;
    let file = check::fixed(&as_file(listing), &codepage, Output::PlainText);
    Ok(String::from_utf8(file.map_err(unloadable)?)?)
}

#[derive(Serialize, Tsify)]
pub struct Converted {
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    file: ByteBuf,
    obstacles: Vec<String>,
    notes: Vec<String>,
}

#[wasm_bindgen]
pub fn converted(
    listing: &str,
    form: &str,
    options: Ts<Options>,
) -> Result<Ts<Converted>, JsError> {
    let codepage = &settings(&options)?.codepage;
    let reading = listing::read_whole(&as_file(listing), codepage).map_err(unloadable)?;
    let conversion = convert::convert(&reading, chosen(Target::NAMES, form)?, codepage);
    let converted = Converted {
        file: conversion.file.into(),
        obstacles: conversion.obstacles,
        notes: reading.notes(),
    };
    Ok(converted.into_ts()?)
}
