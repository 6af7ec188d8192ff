//! What the preview adds to a page: links to keys, a panel of problems, and the script that reloads.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

/// What the preview shows at one address.
#[derive(Clone)]
pub struct Shown {
    pub html: String,
    /// The title and the page of each key that it links to.
    pub keys: Vec<(String, String)>,
    pub problem: Option<Problem>,
}

#[derive(Clone)]
pub struct Problem {
    /// What it means for the page beneath, in HTML.
    pub heading: &'static str,
    pub text: String,
}

impl Shown {
    pub fn blank() -> Self {
        Self { html: include_str!("blank.html").into(), keys: Vec::new(), problem: None }
    }

    /// The whole page, which reloads once the files are past `version`.
    pub fn finish(self, version: &str) -> String {
        let Self { mut html, keys, problem } = self;
        let mut end = String::from(concat!("<style>\n", include_str!("overlay.css"), "</style>\n"));
        end += "<div id=\"preview--notices\">\n";
        if let Some(Problem { heading, text }) = problem {
            let text = escaped(&text);
            end += &format!(
                "<details open><summary>{heading}</summary><pre role=\"alert\">{text}</pre></details>\n"
            );
        }
        end += "<p role=\"alert\" hidden>The preview has stopped, so this page no longer follows your \
                files. Start <code>showwork serve</code> again.</p>\n</div>\n<script>\n";
        end += &include_str!("reload.js").replace("VERSION", version);
        end += "</script>\n";
        html.insert_str(html.rfind("</body>").unwrap_or(html.len()), &end);
        if !keys.is_empty() {
            let links =
                Vec::from_iter(keys.iter().map(|(title, page)| link(title, page))).join(" · ");
            let list = format!(
                "<aside id=\"preview--keys\">Keys, linked only in this preview: {links}</aside>\n"
            );
            html.insert_str(
                html.find("<main").or(html.rfind("</body>")).unwrap_or(html.len()),
                &list,
            );
        }
        html
    }
}

fn link(title: &str, page: &str) -> String {
    let parts =
        page.split('/').map(|part| format!("/{}", utf8_percent_encode(part, NON_ALPHANUMERIC)));
    format!("<a href=\"{}.html\">{}</a>", String::from_iter(parts), escaped(title))
}

fn escaped(text: &str) -> String {
    let mut out = String::new();
    let _ = pulldown_cmark_escape::escape_html_body_text(&mut out, text);
    out
}
