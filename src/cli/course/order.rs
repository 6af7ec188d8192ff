//! The order of a course's exercises: folder by folder, first those that `order` in
//! `showwork.yaml` names, and then the rest by name, with week2 before week10.

use std::cmp::Ordering;
use std::path::Path;

use alphanumeric_sort::compare_str;

use crate::cli::report;
use crate::read::place::Place;
use crate::read::yaml::Fields;

/// Exercises and folders, by their paths within the course. An exercise's ending may be left out.
#[derive(Clone, Default)]
pub struct Order(Vec<(String, Place)>);

impl Order {
    pub fn read(map: &Fields<'_>) -> Self {
        let cells = map.names("order").unwrap_or_default();
        let name = |text: &str| text.trim_start_matches("./").trim_end_matches('/').to_owned();
        Self(cells.iter().map(|cell| (name(cell.text), map.reader.place(cell.at))).collect())
    }

    /// A name may be mistyped, but removing an exercise should not stop a build.
    pub fn warn_of_unknown(&self, course: &Path) {
        for (name, place) in &self.0 {
            let paths = ["", ".yaml", ".yml"].map(|end| course.join(format!("{name}{end}")));
            if !paths.iter().any(|path| path.exists()) {
                let (line, course) = (place.line(), course.display());
                report::note(format_args!(
                    "warning: {line}: `order` names `{name}`, which is not in {course}"
                ));
            }
        }
    }

    /// Compares two exercises by their paths. Those outside any folder come first.
    pub fn compare(&self, first: &str, second: &str) -> Ordering {
        let [first, second] = [first, second].map(|path| {
            let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
            let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
            // A folder stands where it, a folder above it or something in it is first named.
            let is_related = |name: &str| {
                Path::new(name).starts_with(folder) || Path::new(folder).starts_with(name)
            };
            let folder_rank = (!folder.is_empty()).then(|| self.rank(is_related));
            (folder_rank, folder, self.rank(|name| name == path || name == stem), path)
        });
        (first.0.cmp(&second.0))
            .then_with(|| compare_str(first.1, second.1))
            .then(first.2.cmp(&second.2))
            .then_with(|| compare_str(first.3, second.3))
    }

    fn rank(&self, is_wanted: impl Fn(&str) -> bool) -> usize {
        self.0.iter().position(|(name, _)| is_wanted(name)).unwrap_or(self.0.len())
    }
}
