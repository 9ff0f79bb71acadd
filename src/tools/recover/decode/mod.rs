//! Chooses a reading for every character of the lattices.
//!
//! Each round decodes the line numbers by their `order`, and then each `line` with a `program_model` of the others.
//! Between rounds, the result is used to adapt to the page's `font`, or to a text's `ocr_errors`.

mod doubts;
mod font;
mod line;
mod ngrams;
mod ocr_errors;
mod order;
mod overlap;
mod program_model;
mod programs;

use super::lattice::{Cell, Lattice, likeliest, text_of};
use super::page::join;
use super::recovery::{Line, PageSource, ProgramRange, Recovery};
use crate::language::syntax::Dialect;
use line::Choice;
use program_model::ProgramModel;

const ROUNDS: usize = 3;

pub fn recovery(
    mut printed: Vec<Lattice>,
    sources: Vec<PageSource>,
    dialect: &'static Dialect,
    program: Option<usize>,
) -> Recovery {
    let mut recovery = Recovery {
        sources,
        ..Recovery::default()
    };
    if printed.is_empty() {
        return recovery;
    }
    join_columns(&mut printed);
    let (mut model, error_rate) = (
        ProgramModel::new(dialect),
        ocr_errors::chance(&printed, dialect),
    );
    let (mut lattices, mut numbers, mut choices) = (
        Vec::new(),
        Vec::<order::DecodedNumber>::new(),
        Vec::<Choice>::new(),
    );
    for _ in 0..ROUNDS {
        lattices = printed.clone();
        let readings = numbers
            .iter()
            .zip(&choices)
            .flat_map(|(number, choice)| number.digits.iter().chain(&choice.bytes));
        let readings: Vec<u8> = readings.copied().collect();
        let mut cells: Vec<&mut Cell> = lattices
            .iter_mut()
            .flat_map(|lattice| lattice.number.iter_mut().chain(&mut lattice.text))
            .collect();
        ocr_errors::learn(&mut cells, &readings, error_rate);
        font::learn(&mut cells, &readings);
        lattices
            .iter_mut()
            .flat_map(|lattice| lattice.checksum.iter_mut().flatten())
            .for_each(|cell| ocr_errors::allow_usual(cell, error_rate));

        numbers = order::numbers(&lattices, &model);
        model.numbers = numbers.iter().map(|number| number.value).collect();
        if choices.is_empty() {
            // The first readings are too rough to teach each other.
            lattices
                .iter()
                .for_each(|lattice| model.ngrams.learn_case(&likeliest(&lattice.text)));
            choices = lattices
                .iter()
                .zip(&numbers)
                .map(|(lattice, number)| line::read(lattice, number.value, &model))
                .collect();
            choices
                .iter()
                .for_each(|choice| model.count(&text_of(&choice.bytes), 1));
            continue;
        }
        for ((lattice, number), choice) in lattices.iter().zip(&numbers).zip(&mut choices) {
            model.count(&text_of(&choice.bytes), -1);
            *choice = line::read(lattice, number.value, &model);
            model.count(&text_of(&choice.bytes), 1);
        }
    }
    let values: Vec<u32> = numbers.iter().map(|number| number.value).collect();
    let texts = Vec::from_iter(choices.iter().map(|choice| text_of(&choice.bytes)));
    let kept = overlap::without_repeats(&lattices, &values, &texts);
    let kept_values = Vec::from_iter(kept.iter().map(|&at| values[at]));
    let programs::Arrangement {
        listing,
        variants,
        programs,
    } = programs::arrange(
        &Vec::from_iter(kept.iter().map(|&at| &lattices[at])),
        &kept_values,
        program,
    );
    let lines = |places: &[usize]| -> Vec<Line> {
        let line = |at: usize| doubts::line(&lattices[at], &numbers[at], &choices[at], dialect);
        places.iter().map(|&place| line(kept[place])).collect()
    };
    (recovery.lines, recovery.variants) = (lines(&listing), lines(&variants));
    for range in programs {
        let is_chosen = listing.contains(&range.start);
        recovery.programs.push(ProgramRange {
            first: kept_values[range.start],
            last: kept_values[range.end - 1],
            length: range.len(),
            is_chosen,
        });
        if !is_chosen {
            recovery
                .other_programs
                .extend(lines(&Vec::from_iter(range)));
        }
    }
    doubts::mark_disorder(&mut recovery.lines);
    doubts::mark_open_strings(&mut recovery.lines);
    let with_rows = kept.iter().filter(|&&at| !lattices[at].above.is_empty());
    recovery.unplaced = with_rows
        .map(|&at| (values[at], likeliest(&lattices[at].above)))
        .collect();
    recovery
}

/// A line may go on at the top of the next column or page. Rows that do not fit stay where they are.
fn join_columns(lattices: &mut [Lattice]) {
    for at in 1..lattices.len() {
        let rest = std::mem::take(&mut lattices[at].above);
        let word = rest.iter().take_while(|cell| !cell.is_blank()).count();
        let before = &mut lattices[at - 1];
        if word > 0 && before.room <= word + 1 {
            join(&mut before.text, &rest, before.room.min(1), false);
        } else {
            lattices[at].above = rest;
        }
    }
}
