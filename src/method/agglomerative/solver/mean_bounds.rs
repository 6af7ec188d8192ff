//! Bounds on a mean of very many distances. They take a small part of the time of the exact mean,
//! and none of its memory.

use std::sync::Arc;

use dashu_int::{IBig, UBig};

use crate::data::{Counts, Data, Metric};
use crate::exact::{Bounds, Estimate, Rational, Suffices, UNIT_ROUNDOFF, to_float};

/// The cheapest bounds on the mean across two sets that are tight enough.
pub fn refine(
    data: &Arc<Data>,
    left: &Counts,
    right: &Counts,
    suffices: Suffices<'_>,
) -> Option<Bounds> {
    let mut tries = [from_whole_squares, from_floats, from_exact_values].into_iter();
    tries.find_map(|bounds| bounds(data, left, right).filter(suffices))
}

/// For unscaled Euclidean distances, about 10⁻¹⁵ of the data's last digit apart.
fn from_whole_squares(data: &Arc<Data>, left: &Counts, right: &Counts) -> Option<Bounds> {
    let points = data.points()?;
    const FRACTION_BITS: usize = 56;
    // Five float roundings of a fraction below 1, and the cut to fixed point.
    const SLACK: u8 = 64;
    let grid =
        points.grid().filter(|_| points.metric == Metric::Euclidean && points.scaling.is_none())?;
    let row = |(row, _): &(usize, UBig)| {
        let units = grid.units[row * points.width()..][..points.width()].iter();
        units.map(|units| i64::try_from(units).ok()).collect::<Option<Vec<i64>>>()
    };
    let others: Vec<Vec<i64>> = right.0.iter().map(row).collect::<Option<_>>()?;
    let mut sum = UBig::ZERO;
    for member in &left.0 {
        let (p, mut row_sum) = (row(member)?, UBig::ZERO);
        for (q, (_, count)) in others.iter().zip(&right.0) {
            let mut squares = p.iter().zip(q).map(|(x, y)| u128::from(x.abs_diff(*y)).pow(2));
            let square = squares.try_fold(0, u128::checked_add)?;
            let whole = square.isqrt();
            // √s − w = (s − w²) / (√s + w), which loses nothing to cancellation.
            let fraction =
                (square - whole * whole) as f64 / ((square as f64).sqrt() + whole as f64).max(1.0);
            let fraction = (fraction * (1u64 << FRACTION_BITS) as f64) as u64;
            row_sum += UBig::from((whole << FRACTION_BITS) + u128::from(fraction)) * count;
        }
        sum += row_sum * &member.1;
    }
    let pairs = &left.1 * &right.1;
    let (slack, denominator) =
        (IBig::from(&pairs * SLACK), (pairs * &grid.denominator) << FRACTION_BITS);
    Some([-&slack, slack].map(|shift| Rational::from_parts(shift + &sum, denominator.clone())))
}

fn from_floats(data: &Arc<Data>, left: &Counts, right: &Counts) -> Option<Bounds> {
    let Estimate { value, error } = estimate(data, left, right);
    let (value, error) = (Rational::try_from(value).ok()?, Rational::try_from(error).ok()?);
    Some([&value - &error, value + error])
}

/// As tight as the estimate of one distance. The merge loop's bound has grown with every merge.
pub fn estimate(data: &Data, left: &Counts, right: &Counts) -> Estimate {
    let shares = |(counts, all): &Counts| {
        let share =
            |count: &UBig| to_float(&Rational::from_parts(count.clone().into(), all.clone()));
        counts.iter().map(|(row, count)| (*row, share(count))).collect::<Vec<_>>()
    };
    // Eight roundings cover the shares, the products and Kahan's sum. The first error is underflow.
    let (mut sum, mut lost, mut error) = (0.0, 0.0, 1e-200);
    let others = shares(right);
    for (a, p) in shares(left) {
        for &(b, q) in others.iter().filter(|(b, _)| a != *b) {
            let distance = data.estimate(a, b);
            let (before, term) = (sum, distance.value * p * q - lost);
            sum += term;
            lost = (sum - before) - term;
            error += (distance.error + 8.0 * UNIT_ROUNDOFF * distance.value.abs()) * p * q;
        }
    }
    Estimate { value: sum, error: 1.01 * error }
}

fn from_exact_values(data: &Arc<Data>, left: &Counts, right: &Counts) -> Option<Bounds> {
    const BITS: usize = 80;
    let mut sums = [IBig::ZERO, IBig::ZERO];
    for (a, p) in &left.0 {
        for (b, q) in right.0.iter().filter(|(b, _)| a != b) {
            let (ends, count) = (data.between(*a, *b).exact().fixed_point(BITS), p * q);
            sums.iter_mut().zip(ends).for_each(|(sum, end)| *sum += end * &count);
        }
    }
    Some(sums.map(|sum| Rational::from_parts(sum, (&left.1 * &right.1) << BITS)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{Points, Scaling, Source};
    use crate::exact::{Real, ratio};

    #[test]
    fn each_kind_of_bounds_holds_the_mean_closely() {
        let left: Counts = ((0..4).map(|row| (row, UBig::from(row + 1))).collect(), 10u8.into());
        let right: Counts = ((3..9).map(|row| (row, UBig::ONE)).collect(), 6u8.into());
        let mut checked = 0;
        for metric in [Metric::Euclidean, Metric::Manhattan, Metric::Cosine] {
            for scaling in [None, Some(Scaling::Sample)] {
                let row = |at: usize| (2..5).map(|k| ratio(1 + at * at * k % 23, 10)).collect();
                let points = Points::new(Vec::new(), (0..9).map(row).collect(), metric, scaling);
                let labels = (0..9).map(|at| at.to_string()).collect();
                let data = Arc::new(Data::new(labels, Source::Points(points.unwrap())));
                let pairs = (0..4).flat_map(|a| (3..9).map(move |b| (a, b)));
                let term = |(a, b)| data.between(a, b).exact().clone().times(&ratio(a + 1, 60));
                let mean: Real = pairs.filter(|(a, b)| a != b).map(term).sum();
                let all = [from_whole_squares, from_floats, from_exact_values];
                for [low, high] in all.iter().filter_map(|bounds| bounds(&data, &left, &right)) {
                    assert!(&high - &low < ratio(1, 10).pow(13), "{metric:?} {scaling:?}");
                    assert!(Real::from(low) < mean && mean < high.into(), "{metric:?} {scaling:?}");
                    checked += 1;
                }
            }
        }
        assert_eq!(checked, 13);
    }
}
