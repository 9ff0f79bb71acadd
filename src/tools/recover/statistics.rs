//! Summaries of many values.

/// The value that this share of the values lies below.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let at = ((values.len() as f32 * share) as usize).min(values.len().checked_sub(1)?);
    Some(*values.select_nth_unstable_by(at, f32::total_cmp).1)
}

pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(values, 0.5)
}

/// Of no values, 0.
pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}

/// The item with the lowest key.
pub fn min_by<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f32) -> Option<T> {
    let keyed = items.into_iter().map(|item| (key(&item), item));
    keyed
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, item)| item)
}

pub fn sort_by<T>(items: &mut [T], key: impl Fn(&T) -> f32) {
    items.sort_by(|a, b| key(a).total_cmp(&key(b)));
}

/// Which of the numbers form the longest ascending run, with any others in between.
pub fn longest_increasing(numbers: &[u32]) -> Vec<usize> {
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (at, &number) in numbers.iter().enumerate() {
        let length = ends.partition_point(|&end| numbers[end] < number);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) if numbers[*end] == number => {}
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let mut run: Vec<usize> = std::iter::successors(ends.pop(), |&at| before[at]).collect();
    run.reverse();
    run
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ascent_skips_strays_and_keeps_the_first_of_a_repeat() {
        assert_eq!(
            longest_increasing(&[10, 20, 930, 40, 50, 50, 10]),
            [0, 1, 3, 4]
        );
        assert!(longest_increasing(&[]).is_empty());
    }
}
