//! The convolutional network that reads a strip. `training/network.py` has the same layers.

use ndarray::{Array2, ArrayView1};

use crate::tools::recover::grey::Grey;
use crate::tools::recover::statistics::min_by;

/// A strip has this height, with capitals of this height on this baseline, at this pitch.
pub const HEIGHT: usize = 24;
pub const CAPITAL: f32 = 14.0;
pub const BASELINE: f32 = 18.0;
pub const PITCH: f32 = 12.0;
/// The pixels across from one prediction to the next.
pub const STRIDE: usize = 3;
/// The printable ASCII characters, and last anything that is no character.
pub const CLASSES: usize = 96;
/// The outputs after the classes.
const MEASURES: usize = 6;
/// What training multiplies the drop by, and the logarithms of the zoom and the stretch.
const DROP_SCALE: f32 = 0.5;
const SIZE_SCALE: f32 = 5.0;
/// Proportional type is read this much wider, so that its narrow letters get predictions of their own.
pub const PROPORTIONAL_STRETCH: f32 = 1.35;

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
    (CLASSES + MEASURES, [1, 1], [1, 1], [0, 0], [1, 1]),
];

/// What the network says of one place along a strip.
pub struct Prediction {
    /// Logarithms of the odds, up to a constant.
    pub classes: [f32; CLASSES],
    /// How near the middle of a character is, from 0 to 1.
    pub middle: f32,
    /// The chance that the type here is monospaced.
    pub monospaced: f32,
    /// The chance that the character is printed in inverse video.
    inverse: f32,
    /// How many pixels the true baseline lies below the strip's.
    pub drop: f32,
    /// The true height and pitch, as multiples of the strip's.
    pub zoom: f32,
    pub stretch: f32,
}

impl Prediction {
    pub fn likeliest(&self) -> usize {
        min_by(0..CLASSES, |&class| -self.classes[class]).unwrap_or(0)
    }

    pub fn looks_monospaced(&self) -> bool {
        self.monospaced > 0.5
    }

    pub fn looks_inverse(&self) -> bool {
        self.inverse > 0.5
    }

    pub fn chance(&self, class: usize) -> f32 {
        let odds = self
            .classes
            .iter()
            .map(|score| (score - self.classes[class]).exp());
        1.0 / odds.sum::<f32>()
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

    /// The strip's width is a multiple of the stride.
    pub fn read(&self, strip: &Grey) -> Vec<Prediction> {
        let mut values = Vec::from_iter(strip.pixels.iter().map(|&ink| f32::from(ink) / 255.0));
        let mut size = [HEIGHT, strip.width];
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
        let prediction = |&[
            classes @ ..,
            middle,
            monospaced,
            inverse,
            drop,
            zoom,
            stretch,
        ]: &[f32; CLASSES + MEASURES]| Prediction {
            classes,
            middle: chance(middle),
            monospaced: chance(monospaced),
            inverse: chance(inverse),
            drop: drop / DROP_SCALE,
            zoom: (zoom / SIZE_SCALE).clamp(-1.0, 1.0).exp(),
            stretch: (stretch / SIZE_SCALE).clamp(-1.0, 1.0).exp(),
        };
        values.as_chunks().0.iter().map(prediction).collect()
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
