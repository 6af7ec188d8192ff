//! Divides marks into parts that a marker can add up: quarters where those are fair.

use crate::exact::{Rational, ratio};

/// How many of each *grain* make a mark, from the coarsest.
const GRAINS: [usize; 4] = [4, 20, 100, 1000];

fn floor(marks: &Rational, grains: usize) -> Rational {
    Rational::from((marks * ratio(grains, 1)).floor()) * ratio(1, grains)
}

/// The coarsest grain whose multiples come within an eighth of `marks`.
fn grains(marks: &Rational) -> usize {
    let is_fair = |&grains: &usize| floor(marks, grains) > marks * ratio(7, 8);
    GRAINS.into_iter().find(is_fair).unwrap_or(GRAINS[GRAINS.len() - 1])
}

pub fn rounded_down(marks: &Rational) -> Rational {
    floor(marks, grains(marks))
}

/// Parts that add up to `marks`, and are equal wherever two places can hold them.
pub fn shares(marks: &Rational, count: usize) -> Vec<Rational> {
    let even = marks * ratio(1, count);
    if floor(&even, 100) == even {
        return vec![even; count];
    }
    let (least, grain) = (rounded_down(&even), ratio(1, grains(&even)));
    let mut left = marks - &least * ratio(count, 1);
    let mut shares = Vec::new();
    for _ in 0..count {
        let extra = grain.clone().min(left.clone());
        left -= &extra;
        shares.push(&least + extra);
    }
    shares
}

/// What one wrong number costs, so that `count` of them cost all the `marks`.
pub fn penalty(marks: &Rational, count: usize) -> Rational {
    -floor(&-(marks * ratio(1, count.max(1))), 20)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::{terminating_places, total};

    #[test]
    fn shares_add_up_and_stay_close() {
        assert_eq!(shares(&ratio(10, 1), 3), [ratio(7, 2), ratio(13, 4), ratio(13, 4)]);
        for hundredths in 0..1200 {
            for count in 1..=7 {
                let marks = ratio(hundredths, 100);
                let shares = shares(&marks, count);
                assert!(shares.iter().all(|share| terminating_places(share) <= Some(3)));
                assert!(&shares[0] - &shares[count - 1] <= ratio(1, 4));
                assert_eq!(total(shares), marks);
            }
        }
    }
}
