//! Picks wrong options so that no option is special.
//!
//! If every wrong option were a mistake made from the right one, the right one would stand out as
//! their common source. So the options are the answers under several readings of the same figures,
//! of which the true reading is one, and a conceptual slip is made from any of those alike.

use super::attempt::Attempt;
use super::choices::Offered;
use super::confusion::Confusion;
use super::judge::Judge;
use super::misread::Misreading;
use super::mistake::Mistake;
use super::outcome::Offer;
use super::stream::Stream;

/// How many confusions are tried at each breadth, and how broad they get.
const TRIES: usize = 24;
const BREADTHS: usize = 7;
/// How many readings of one confusion are drawn at most, for each option.
const DRAWS: usize = 8;

/// Fewer than `wanted` only if the data give no more.
pub fn wrong_options(
    truth: &impl Attempt,
    judge: &Judge,
    wanted: usize,
    stream: &mut Stream,
) -> Vec<Offered> {
    let mut set = Set { truth, judge, wanted, wrong: Vec::new() };
    // A slip can often be told for one. Leaving it out of some sets keeps guessing near chance.
    let slips = if wanted <= 3 { usize::from(stream.below(3) > 0) } else { (wanted + 1) / 3 };
    let is_balanced = (0..BREADTHS * TRIES).any(|tried| set.balance(slips, tried / TRIES, stream));
    if !is_balanced {
        set.scrape(stream);
    }
    set.wrong.into_iter().map(|offered| pruned(truth, offered, judge)).collect()
}

/// An attempt, and what it misreads.
type Read<A> = (A, Vec<Misreading>);

struct Set<'a, A> {
    truth: &'a A,
    judge: &'a Judge,
    wanted: usize,
    wrong: Vec<Offered>,
}

impl<A: Attempt> Set<'_, A> {
    fn add(&mut self, offered: Offered, may_tell: bool) -> bool {
        let fits = self.wrong.len() < self.wanted
            && self.judge.is_wrong(&offered.offer, may_tell)
            && self.wrong.iter().all(|other| self.judge.are_apart(&other.offer, &offered.offer));
        if fits {
            self.wrong.push(offered);
        }
        fits
    }

    fn add_attempt(&mut self, (attempt, misread): &Read<A>, may_tell: bool) -> bool {
        let offered = |offer| Offered { offer, mistake: None, misread: misread.clone() };
        attempt.offer().is_some_and(|offer| self.add(offered(offer), may_tell))
    }

    /// Tries to fill the set from one confusion.
    fn balance(&mut self, slips: usize, breadth: usize, stream: &mut Stream) -> bool {
        self.wrong.clear();
        let confusion = Confusion::draw(&self.truth.source(), self.wanted + 1, breadth, stream);
        let mut attempts = vec![(self.truth.clone(), Vec::new())];
        // Passing over a reading that does not fit favours rare answers, so it is done sparingly.
        let mut spare = breadth.saturating_sub(1) + self.wanted.saturating_sub(3) * 2;
        for _ in 0..DRAWS * self.wanted {
            if self.wrong.len() + slips == self.wanted {
                break;
            }
            let misread = confusion.reading(stream);
            if attempts.iter().any(|(_, known)| *known == misread) {
                continue;
            }
            // Drawn data have no ties, so an option that shows one would be a wrong one.
            let is_like = |attempt: &A| !attempt.meets_tie() || self.truth.meets_tie();
            match self.truth.misreading(&misread).filter(is_like).map(|attempt| (attempt, misread))
            {
                Some(attempt) if self.add_attempt(&attempt, false) => attempts.push(attempt),
                _ if spare > 0 => spare -= 1,
                _ => return false,
            }
        }
        self.wrong.len() + slips == self.wanted
            && (0..slips).all(|_| self.add_slip(&attempts[stream.below(attempts.len())], stream))
    }

    fn add_slip(&mut self, (attempt, misread): &Read<A>, stream: &mut Stream) -> bool {
        let mut slips = attempt.slips();
        stream.shuffle(&mut slips.usual);
        stream.shuffle(&mut slips.rarer);
        let mut believable = match stream.below(4) {
            0 => [slips.rarer, slips.usual].concat(),
            _ => [slips.usual, slips.rarer].concat(),
        };
        // Most slips overshoot, which would keep the right value from being the greatest.
        if let (0, Some(source)) = (stream.below(3), attempt.offer()) {
            believable.sort_by_key(|(_, slip)| slip.numbers().last() > source.numbers().last());
        }
        believable.into_iter().any(|slip| self.add(slipped(slip, misread), false))
    }

    /// For data too small or too regular to balance: takes whatever wrong answers there are.
    fn scrape(&mut self, stream: &mut Stream) {
        self.wrong.clear();
        let mut attempts = vec![(self.truth.clone(), Vec::new())];
        for breadth in (0..BREADTHS * TRIES).map(|tried| tried / TRIES) {
            let confusion = Confusion::draw(&self.truth.source(), self.wanted + 1, breadth, stream);
            let misread = confusion.reading(stream);
            attempts.extend(self.truth.misreading(&misread).map(|attempt| (attempt, misread)));
        }
        for may_tell in [false, true] {
            for attempt in &attempts {
                self.add_attempt(attempt, may_tell);
            }
            for (attempt, misread) in &attempts {
                if self.wrong.len() == self.wanted {
                    return;
                }
                for slip in attempt.slips().all() {
                    self.add(slipped(slip, misread), may_tell);
                }
            }
        }
    }
}

fn slipped((mistake, offer): (Mistake, Offer), misread: &[Misreading]) -> Offered {
    Offered { offer, mistake: Some(mistake), misread: misread.to_vec() }
}

/// Drops each misreading that plays no part in an option, so that its explanation is all cause.
fn pruned(truth: &impl Attempt, mut offered: Offered, judge: &Judge) -> Offered {
    let is_alone = |offered: &Offered| offered.misread.len() + offered.mistake.iter().len() == 1;
    for at in (0..offered.misread.len()).rev() {
        if is_alone(&offered) {
            break;
        }
        let mut fewer = offered.misread.clone();
        fewer.remove(at);
        let mistake = offered.mistake.as_ref().map(|mistake| mistake.stored());
        let same = |other: &Offer| judge.look_alike(other, &offered.offer);
        if let Some(simpler) =
            Offered::remade(truth, fewer, mistake.as_deref()).filter(|it| same(&it.offer))
        {
            offered = simpler;
        }
    }
    offered
}
