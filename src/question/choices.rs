//! Multiple choice: one right option among wrong ones that named mistakes give.

use std::sync::Arc;

use super::attempt::Attempt;
use super::issued::Drawing;
use super::method::Method;
use super::misread::Misreading;
use super::mistake::Mistake;
use super::outcome::Offer;
use super::stream::Stream;
use crate::data::{Data, pairs};

/// Options list or draw every observation, and a figure labels no more than this.
pub const MOST_IN_OPTIONS: usize = 40;
/// The number of options where `choices` does not say, if the data can give as many.
pub const USUAL_CHOICES: usize = 4;

#[derive(Clone, Debug)]
pub struct Choices {
    pub options: Vec<Offered>,
    pub right: usize,
    /// How the question's trees are drawn, if it has any.
    pub drawing: Drawing,
    /// Whether its figure shows the answer to another question.
    pub exposes: bool,
}

/// An option. The right one has no mistake and misreads nothing.
#[derive(Clone, Debug)]
pub struct Offered {
    pub offer: Offer,
    pub mistake: Option<Mistake>,
    pub misread: Vec<Misreading>,
}

impl Offered {
    /// A method that may have drawn the tree of `maker`.
    pub fn method(method: Method, maker: Method) -> Self {
        let mistake = (method != maker).then(|| Mistake::other_method(method));
        Self { offer: Offer::Method(method), mistake, misread: Vec::new() }
    }

    /// The option that some misreadings give, together with a mistake in its stored form.
    pub fn remade(
        truth: &impl Attempt,
        misread: Vec<Misreading>,
        mistake: Option<&str>,
    ) -> Option<Self> {
        let attempt = truth.misreading(&misread)?;
        let Some(stored) = mistake else {
            return Some(Self { offer: attempt.offer()?, mistake: None, misread });
        };
        let mut slips = attempt.slips().all().into_iter();
        let (mistake, offer) = slips.find(|(each, _)| each.stored() == stored)?;
        Some(Self { offer, mistake: Some(mistake), misread })
    }

    /// The name of its conceptual mistake, or else of its first misreading.
    pub fn cause(&self) -> Option<&'static str> {
        self.mistake
            .as_ref()
            .map(|mistake| mistake.name)
            .or(self.misread.first().map(Misreading::name))
    }

    pub fn is_right(&self) -> bool {
        self.cause().is_none()
    }
}

impl Choices {
    /// Sets the right option among the wrong ones: by their numbers, as printed to `places`, and
    /// otherwise with each position as likely as any other.
    pub fn mixed(
        right: Offer,
        mut options: Vec<Offered>,
        drawing: Drawing,
        places: usize,
        stream: &mut Stream,
    ) -> Self {
        stream.shuffle(&mut options);
        let at = stream.below(options.len() + 1);
        options.insert(at, Offered { offer: right, mistake: None, misread: Vec::new() });
        options.sort_by_cached_key(|offered| {
            Vec::from_iter(offered.offer.numbers().iter().map(|it| it.round(places).value()))
        });
        let right = options.iter().position(Offered::is_right).unwrap_or(at);
        Self { options, right, drawing, exposes: false }
    }

    pub fn letter(option: usize) -> char {
        ('a'..='z').nth(option).unwrap_or('?')
    }
}

/// Options are drawn by the data, the form ID and the item's position, never by the seed.
pub fn options_stream(data: &Arc<Data>, list: [&str; 2], position: usize) -> Stream {
    let values = pairs(data.size().min(6)).map(|(a, b)| data.between(a, b).round(4).to_string());
    Stream::new(list.map(String::from).into_iter().chain([position.to_string()]).chain(values))
}
