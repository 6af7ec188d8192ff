//! `showwork serve`: a live preview. Each page is made when it is asked for, so the wait after a
//! save does not grow with the course, and no file is ever served from disk.

mod overlay;
mod preview;
mod watch;

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::thread;

use clap::Args;
use percent_encoding::percent_decode_str;
use preview::Preview;
use tiny_http::{Header, Method, Request, Response, Server};

use super::flags::{Content, Style};
use super::{Outcome, report};
use crate::diagnostic::Diagnostic;

const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";

/// Preview a course in the browser, reloading on every save
#[derive(Args)]
#[command(after_help = "\
Only this machine can connect, and nothing is written to disk.

Examples:
  showwork serve
  showwork serve lessons --port 0")]
pub struct Serve {
    /// Exercises, or folders of them [default: exercises]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The port to listen on; 0 takes any that is free
    #[arg(short, long, default_value_t = 8000)]
    port: u16,
    #[command(flatten)]
    content: Content,
    /// A folder whose files replace the built-in templates of the same names
    #[arg(long, value_name = "DIR")]
    templates: Option<PathBuf>,
}

impl Serve {
    pub fn run(self) -> Outcome {
        let style = Style { templates: self.templates, ..Style::default() };
        let preview = Preview::new(self.paths, self.content, style)?;
        let server = Server::http((Ipv4Addr::LOCALHOST, self.port)).map_err(|cause| {
            Diagnostic::error(format!("cannot listen on port {}: {cause}", self.port))
                .hint("choose another with `--port`, or any free one with `--port 0`")
        })?;
        report::print(format!("Serving http://{}/\n", server.server_addr()).as_bytes())?;
        thread::scope(|scope| {
            for request in server.incoming_requests() {
                scope.spawn(|| respond(request, &preview));
            }
        });
        Ok(())
    }
}

fn respond(request: Request, preview: &Preview) {
    let (status, media_type, body) = answer(&request, preview);
    let mut response =
        Response::from_string(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    let headers = [("Content-Type", media_type), ("Cache-Control", "no-store")];
    for header in headers.into_iter().flat_map(|(name, value)| Header::from_bytes(name, value)) {
        response.add_header(header);
    }
    // A browser that has moved on is no failure.
    let _ = request.respond(response);
}

fn answer(request: &Request, preview: &Preview) -> (u16, &'static str, String) {
    if !is_addressed_to_loopback(request) {
        return (403, TEXT, "403 Forbidden\n".into());
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return (405, TEXT, "405 Method Not Allowed\n".into());
    }
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    if path == "/.showwork/version" {
        return (200, TEXT, preview.watch.wait_past(query));
    }
    // Read before the page is made, so that a save in between causes another reload.
    let version = preview.watch.version();
    let path = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
    let (status, shown) = preview.show(&path);
    (status, HTML, shown.finish(&version))
}

/// A site on the web can point its own name at 127.0.0.1, and would then be able to read keys.
fn is_addressed_to_loopback(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    let name = host.and_then(|header| header.value.as_str().split(':').next());
    name.is_some_and(|name| name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
}
