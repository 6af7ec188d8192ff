//! Which command may write where.
//!
//! A folder with a manifest has an *owner*: it is a course's *site*, which `build` writes and the
//! world may read, or an *exam*, which `exam` writes. A site owns the files that it lists. An exam
//! owns everything under `student/` and `instructor/`. No command writes what another folder owns,
//! and no exam lies within a site or within another exam's two folders.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::manifest::{MANIFEST, Manifest, PENDING};
use crate::cli::{Outcome, files};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::exam::layout::{INSTRUCTOR, SAVED, STUDENT};

enum Owner {
    Site(Manifest),
    Exam,
}

impl Owner {
    fn of(folder: &Path) -> Outcome<Option<Self>> {
        let records = [MANIFEST, PENDING].map(|name| folder.join(name));
        let manifest = match records.iter().find(|path| path.is_file()) {
            Some(path) => Manifest::read(files::shown(path))?,
            None => None,
        };
        Ok(match manifest {
            Some(manifest) if manifest.is_exam() => Some(Self::Exam),
            Some(manifest) => Some(Self::Site(manifest)),
            // An exam may have been copied without its hidden manifest.
            None if folder.join(SAVED).is_dir() => Some(Self::Exam),
            None => None,
        })
    }
}

/// The owned folders that a path, which need not exist, lies in once its links are followed.
pub struct Claims<'a> {
    path: &'a Path,
    /// The exam that it is, or that owns it.
    pub exam: Option<PathBuf>,
    /// The site that it is, or that would publish it.
    pub site: Option<PathBuf>,
    is_in_exam: bool,
    is_listed_by_site: bool,
}

impl<'a> Claims<'a> {
    pub fn on(path: &'a Path) -> Outcome<Self> {
        let real = files::resolve(path)?;
        let mut claims =
            Self { path, exam: None, site: None, is_in_exam: false, is_listed_by_site: false };
        for folder in real.ancestors() {
            let within = real.strip_prefix(folder).unwrap_or(&real);
            let is_record = [MANIFEST, PENDING].iter().any(|name| within == Path::new(name));
            let is_in_side = within.starts_with(STUDENT) || within.starts_with(INSTRUCTOR);
            match Owner::of(folder)? {
                Some(Owner::Exam) if is_in_side || is_record || folder == real => {
                    claims.exam = Some(files::shown(folder).to_owned());
                    claims.is_in_exam = folder != real;
                }
                Some(Owner::Site(manifest)) => {
                    let name = files::slashed(within);
                    claims.site = Some(files::shown(folder).to_owned());
                    claims.is_listed_by_site |= is_record || manifest.lists(&name);
                }
                _ => {}
            }
        }
        Ok(claims)
    }

    /// Refuses a path that belongs to an exam, or is one of a site's pages.
    pub fn refuse_owned(&self) -> Outcome {
        let path = self.path.display();
        if let Some(exam) = &self.exam {
            let message = match self.is_in_exam {
                true => format!("{path} belongs to the exam in {}", exam.display()),
                false => format!("{path} holds an exam's papers and keys"),
            };
            let hint = "write somewhere else; only `showwork exam` on that folder may change it";
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        if self.is_listed_by_site {
            let problem = Diagnostic::error(format!("{path} belongs to `showwork build`"));
            return Err(problem.hint("write somewhere else, or change the page's exercise").into());
        }
        Ok(())
    }
}

/// Whether `build` may write a site to `root`.
pub fn admit_site(root: &Path) -> Outcome {
    Claims::on(root)?.refuse_owned()?;
    refuse_exams_under(root)
}

/// Whether `exam` may write to `root`.
pub fn admit_exam(root: &Path) -> Outcome {
    let claims = Claims::on(root)?;
    if claims.is_in_exam {
        return claims.refuse_owned();
    }
    match &claims.site {
        Some(site) => Err(exam_in_public(root, site)),
        None => refuse_exams_under(&root.join(STUDENT)),
    }
}

pub fn exam_in_public(exam: &Path, public: &Path) -> Diagnostics {
    let (exam, public) = (exam.display(), public.display());
    let message = format!("the keys of an exam in {exam} would be published with {public}");
    let hint = format!("keep the exam in a folder of its own, outside {public}");
    Diagnostic::error(message).hint(hint).into()
}

fn refuse_exams_under(public: &Path) -> Outcome {
    let entries = WalkDir::new(public).min_depth(1).into_iter();
    let folders = entries
        .filter_entry(|entry| entry.file_type().is_dir() && !files::is_hidden(entry.file_name()));
    for entry in folders.flatten().filter(|entry| entry.file_name() == INSTRUCTOR) {
        let root = files::folder_of(entry.path());
        if let Some(Owner::Exam) = Owner::of(root)? {
            return Err(exam_in_public(root, public));
        }
    }
    Ok(())
}
