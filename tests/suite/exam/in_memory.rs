//! The library draws an exam without a folder.

use showwork::{Class, Diagnostics, Exam, ExamFormat, Host, Renderer};

use super::{EVERY_KIND, QUIZ, exam};
use crate::support::load;

type Files = std::collections::BTreeMap<String, Vec<u8>>;

fn draw(yaml: &str, formats: &[ExamFormat], size: usize) -> Result<Files, Diagnostics> {
    let (exercise, renderer) = (&load(yaml)?, &Renderer::new(Vec::new())?);
    Exam { exercise, renderer, formats, host: Host::default() }.draw(&Class::Numbered(size), 1)
}

#[test]
fn the_files_are_those_of_the_command_line() {
    use ExamFormat::{Canvas, Html, Latex, Markdown, Moodle};
    let sandbox = exam(EVERY_KIND, "--variants 2 --format tex,html,md,moodle,canvas");
    let mut written = sandbox.files("out");
    written.remove(".showwork-manifest.json").unwrap();

    let drawn = draw(EVERY_KIND, &[Latex, Html, Markdown, Moodle, Canvas], 2).unwrap();
    assert_eq!(Vec::from_iter(drawn.keys()), Vec::from_iter(written.keys()));
    for (name, bytes) in drawn {
        assert!(bytes == written[&name], "{name} differs");
    }
}

#[test]
fn a_pdf_and_a_class_of_no_sensible_size_are_refused() {
    let refusal = |format, size| draw(QUIZ, &[format], size).unwrap_err().to_string();
    assert!(refusal(ExamFormat::Pdf, 1).contains("student/papers.pdf without a TeX engine"));
    assert!(refusal(ExamFormat::Html, 0).contains("variants, not 0"));
    assert!(refusal(ExamFormat::Html, usize::MAX).contains("from 1 to"));
}
