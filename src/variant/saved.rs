//! A variant as it is saved: an exercise with a form ID and no recipe.

use crate::data::Data;
use crate::exercise::{Exercise, Observations};

/// The file that gives a variant's paper and key again.
pub fn saved_text(variant: &Exercise) -> String {
    let data = match &variant.observations {
        Observations::Fixed(data) => data,
        Observations::Absent => &Data::absent(),
        Observations::Drawn(_) => return String::new(),
    };
    let form = variant.form.as_deref().unwrap_or_default();
    variant.variant_yaml(data, form, variant.student.as_deref())
}
