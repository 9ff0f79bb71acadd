//! A part of a page.

use std::str::FromStr;

use crate::tools::recover::grey::Grey;

/// Left, top, right and bottom, in per cent of the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region([f32; 4]);

impl FromStr for Region {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Region, Self::Err> {
        let edge = |edge: &str| {
            edge.trim()
                .trim_end_matches('%')
                .parse()
                .ok()
                .filter(|edge| (0.0..=100.0).contains(edge))
        };
        match text
            .split(',')
            .map(edge)
            .collect::<Option<Vec<f32>>>()
            .as_deref()
        {
            Some(&[left, top, right, bottom]) if left < right && top < bottom => {
                Ok(Region([left, top, right, bottom]))
            }
            _ => Err(
                "give the left, top, right and bottom edges in per cent of the page, \
                such as 50,0,100,100 for its right half",
            ),
        }
    }
}

impl Default for Region {
    fn default() -> Region {
        Region([0.0, 0.0, 100.0, 100.0])
    }
}

impl Region {
    /// The point is given in shares of the page's width and height.
    pub(super) fn contains(self, x: f32, y: f32) -> bool {
        let Region([left, top, right, bottom]) = self;
        (left..=right).contains(&(100.0 * x)) && (top..=bottom).contains(&(100.0 * y))
    }

    /// At least one pixel, with the place of its top left corner.
    pub(super) fn cut(self, page: Grey) -> (Grey, (f32, f32)) {
        if self == Region::default() {
            return (page, (0.0, 0.0));
        }
        let Region([left, top, right, bottom]) = self;
        let span = |from: f32, to: f32, size: usize| {
            let [from, to] = [from, to].map(|edge| (edge / 100.0 * size as f32) as usize);
            (from.min(size - 1), (to.min(size) - from).max(1))
        };
        let ((left, width), (top, height)) = (
            span(left, right, page.width),
            span(top, bottom, page.height),
        );
        (
            Grey::from_fn(width, height, |x, y| page.at(left + x, top + y)),
            (left as f32, top as f32),
        )
    }
}
