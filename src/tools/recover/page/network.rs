//! The convolutional network that reads a strip. `training/network.py` has the same layers.

use ndarray::{Array2, ArrayView1};

use crate::tools::recover::statistics::least;

/// A strip has this height, with capitals of this height on this baseline, at this pitch.
pub const HEIGHT: usize = 24;
pub const CAPITAL: f32 = 14.0;
pub const BASELINE: f32 = 18.0;
pub const PITCH: f32 = 12.0;
/// The pixels across from one verdict to the next.
pub const STRIDE: usize = 3;
/// The printable ASCII characters, and last anything that is no character.
pub const CLASSES: usize = 96;

const WEIGHTS: &[u8] = include_bytes!("../models/glyphs.bin");

/// Outputs; then kernel, stride, padding and dilation, each as down and across.
type Shape = (usize, [usize; 2], [usize; 2], [usize; 2], [usize; 2]);
const SHAPES: [Shape; 8] = [
    (16, [4, 3], [2, 1], [1, 1], [1, 1]),
    (48, [3, 5], [2, 3], [1, 1], [1, 1]),
    (64, [3, 3], [2, 1], [1, 1], [1, 1]),
    (128, [3, 3], [1, 1], [0, 1], [1, 1]),
    (128, [1, 3], [1, 1], [0, 1], [1, 1]),
    (128, [1, 3], [1, 1], [0, 3], [1, 3]),
    (128, [1, 3], [1, 1], [0, 7], [1, 7]),
    (CLASSES + 5, [1, 1], [1, 1], [0, 0], [1, 1]),
];

/// What the network says of one place along a strip.
pub struct Verdict {
    /// Logarithms of the odds, up to a constant.
    pub classes: [f32; CLASSES],
    /// How near the middle of a character is, from 0 to 1.
    pub middle: f32,
    /// The chance that the type here is monospaced.
    pub monospaced: f32,
    /// How many pixels the true baseline lies below the strip's.
    pub drop: f32,
    /// The true height and pitch, as multiples of the strip's.
    pub zoom: f32,
    pub stretch: f32,
}

impl Verdict {
    pub fn likeliest(&self) -> usize {
        least(0..CLASSES, |&class| -self.classes[class]).unwrap_or(0)
    }
}

struct Layer {
    shape: Shape,
    weights: Array2<f32>,
    biases: Vec<f32>,
}

pub struct Network(Vec<Layer>);

impl Network {
    pub fn new() -> Network {
        // bfloat16 is the upper half of a single.
        let mut numbers = WEIGHTS
            .as_chunks()
            .0
            .iter()
            .map(|&[low, high]| f32::from_le_bytes([0, 0, low, high]));
        let mut next = || numbers.next().expect("the model has the layers of SHAPES");
        let mut inputs = 1;
        let layer = |shape: Shape| {
            let (outputs, [down, across], ..) = shape;
            let weights =
                Array2::from_shape_simple_fn((down * across * inputs, outputs), &mut next);
            inputs = outputs;
            Layer {
                shape,
                weights,
                biases: (0..outputs).map(|_| next()).collect(),
            }
        };
        Network(SHAPES.map(layer).into())
    }

    /// The strip has ink from 0 to 1, row by row. Its width is a multiple of the stride.
    pub fn read(&self, strip: &[f32]) -> Vec<Verdict> {
        let (mut values, mut size) = (strip.to_vec(), [HEIGHT, strip.len() / HEIGHT]);
        for (depth, layer) in self.0.iter().enumerate() {
            let mut outputs;
            (outputs, size) = layer.apply(&values, size);
            if depth + 1 < self.0.len() {
                outputs
                    .iter_mut()
                    .for_each(|output| *output = output.max(0.0));
            }
            // A layer that keeps its shape adds to its input.
            if outputs.len() == values.len() {
                outputs
                    .iter_mut()
                    .zip(&values)
                    .for_each(|(output, input)| *output += input);
            }
            values = outputs;
        }
        let chance = |logit: f32| 1.0 / (1.0 + (-logit).exp());
        let verdict = |&[classes @ .., middle, monospaced, drop, zoom, stretch]: &[f32;
                            CLASSES
                                + 5]| Verdict {
            classes,
            middle: chance(middle),
            monospaced: chance(monospaced),
            drop: drop * 2.0,
            zoom: (zoom / 5.0).clamp(-1.0, 1.0).exp(),
            stretch: (stretch / 5.0).clamp(-1.0, 1.0).exp(),
        };
        values.as_chunks().0.iter().map(verdict).collect()
    }
}

impl Layer {
    /// Values lie row by row, with the channels of a pixel together.
    fn apply(&self, input: &[f32], size: [usize; 2]) -> (Vec<f32>, [usize; 2]) {
        let (_, kernel, stride, padding, dilation) = self.shape;
        let channels = input.len() / (size[0] * size[1]);
        let new = [0, 1].map(|axis| {
            (size[axis] + 2 * padding[axis] - dilation[axis] * (kernel[axis] - 1) - 1)
                / stride[axis]
                + 1
        });
        let source = |axis: usize, at: usize, tap: usize| {
            (at * stride[axis] + tap * dilation[axis])
                .checked_sub(padding[axis])
                .filter(|&at| at < size[axis])
        };
        let mut patches = Vec::with_capacity(new[0] * new[1] * self.weights.nrows());
        for (y, x) in (0..new[0]).flat_map(|y| (0..new[1]).map(move |x| (y, x))) {
            for down in 0..kernel[0] {
                for across in 0..kernel[1] {
                    match source(0, y, down).zip(source(1, x, across)) {
                        Some((y, x)) if channels == 1 => patches.push(input[y * size[1] + x]),
                        Some((y, x)) => {
                            patches.extend(&input[(y * size[1] + x) * channels..][..channels])
                        }
                        None => patches.resize(patches.len() + channels, 0.0),
                    }
                }
            }
        }
        let patches = Array2::from_shape_vec((new[0] * new[1], self.weights.nrows()), patches)
            .expect("one patch for each pixel");
        let outputs = patches.dot(&self.weights) + ArrayView1::from(&self.biases);
        (outputs.into_raw_vec_and_offset().0, new)
    }
}
