//! `showwork serve`, on a free loopback port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use super::{course, exercise};
use crate::support::Sandbox;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(course: &Sandbox) -> Self {
        let mut process = course.command("serve --port 0").stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).unwrap_or_default().to_owned();
        let server = Self { process, address };
        assert!(server.address.starts_with("127.0.0.1:"), "{line}");
        server
    }

    /// The status and the body.
    fn request(&self, line: &str, host: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(format!("{line} HTTP/1.0\r\nHost: {host}\r\n\r\n").as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.request(&format!("GET {path}"), &self.address)
    }

    /// Does as a browser would: opens `path`, and reloads when told to, until it shows `text`.
    #[track_caller]
    fn shows_after(&self, path: &str, save: impl FnOnce(), text: &str) {
        let mut page = self.get(path).1;
        assert!(!page.contains(text), "{text} is there before the save");
        save();
        while !page.contains(text) {
            let seen = page.split("/.showwork/version?").nth(1).unwrap().split('"').next().unwrap();
            let version = self.get(&format!("/.showwork/version?{seen}")).1;
            assert_ne!(version, seen, "no reload came to show {text}");
            page = self.get(path).1;
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn the_pages_are_those_of_a_build_and_nothing_is_written() {
    let course = course();
    course.write("exercises/week/é 1.yaml", exercise("Spaced", 3));
    let server = Server::start(&course);
    let pages =
        [("/", "index"), ("/week/part2.html", "week/part2"), ("/week/%C3%A9%201.html", "week/é 1")];
    let served = pages.map(|(path, _)| server.get(path).1);
    assert!(!course.has("output"));
    course.run("build").succeeds();
    for ((_, page), served) in pages.iter().zip(served) {
        let built = course.read(&format!("output/{page}.html"));
        assert!(served.starts_with(built.rsplit_once("</body>").unwrap().0), "{page}");
    }
}

#[test]
fn only_the_site_is_served_and_only_under_a_loopback_name() {
    let course = course();
    course.write("private.html", "private");
    let server = Server::start(&course);
    for path in [
        "/first.yaml",
        "/private.html",
        "/../private.html",
        "/%2e%2e/private.html",
        "/first.key.html",
    ] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    assert_eq!(server.request("GET /", "localhost:8000").0, 200);
    assert_eq!(server.request("GET /", "localhost.example").0, 403);
    assert_eq!(server.request("POST /", "localhost").0, 405);
    let port = server.address.rsplit(':').next().unwrap();
    course.run(&format!("serve --port {port}")).fails(2, &[port, "--port"]);
}

#[test]
fn a_fault_shows_in_the_page_until_it_is_mended() {
    let course = course();
    let server = Server::start(&course);
    let save = |text: &str| course.write("exercises/first.yaml", text);
    server.shows_after("/first.html", || save("<i>: [1, 2]"), "unknown key `&lt;i&gt;`");
    let index = server.get("/").1;
    assert!(index.contains("first.yaml:1:1") && index.contains("Beta"));
    server.shows_after("/first.html", || save(&exercise("Mended", 3)), "Mended");
}

#[test]
fn new_exercises_data_files_templates_and_settings_are_watched() {
    let course = course();
    course.write("exercises/table.yaml", "data: ../tables/t.csv");
    course.write("tables/t.csv", "name,x\nP,0\nQ,3\n");
    course.write("mine/course/index.md", "# {{ title }}\n");
    let server = Server::start(&course);
    let saves = [
        ("/", "exercises/new/deep.yaml", exercise("Newcomer", 3), "Newcomer"),
        ("/table.html", "tables/t.csv", "name,x\nP,0\nQuito,3\n".into(), "Quito"),
        ("/", "showwork.yaml", "title: Renamed\ntemplates: mine".into(), "Renamed"),
        ("/", "mine/course/index.md", "# Translated\n".into(), "Translated"),
    ];
    for (page, file, text, shown) in saves {
        // As editors do, by renaming a new file over the old.
        let save = || {
            course.write(&format!("{file}.swap"), text);
            std::fs::rename(course.path(&format!("{file}.swap")), course.path(file)).unwrap();
        };
        server.shows_after(page, save, shown);
    }
}

#[test]
fn the_watch_outlives_a_checkout_that_replaces_the_folder() {
    let course = course();
    let server = Server::start(&course);
    let remove = || std::fs::remove_dir_all(course.path("exercises")).unwrap();
    server.shows_after("/", remove, "no folder exercises");
    for title in ["Restored", "Edited"] {
        server.shows_after("/", || course.write("exercises/a.yaml", exercise(title, 3)), title);
    }
}

#[test]
fn a_failing_expect_stands_over_the_new_page_and_shows_in_the_index() {
    let course = course();
    course.write("exercises/table.yaml", "{data: t.csv, rules: [single], expect: [1, 2]}");
    course.write("exercises/t.csv", "name,x\nP,0\nQ,1\nR,3\n");
    let server = Server::start(&course);
    // The index alone has been opened, so it is the index that must watch the table.
    let save = || course.write("exercises/t.csv", "name,x\nP,0\nQ,1\nR,4322\n");
    server.shows_after("/", save, "table.yaml:1:");
    let page = server.get("/table.html").1;
    let (main, notices) = page.split_once("</main>").unwrap();
    assert!(main.contains("4321") && notices.contains("table.yaml:1:"), "{notices}");
    assert!(server.get("/").1.contains("href=\"table.html\""));
}

#[test]
fn a_paper_s_key_is_served_though_a_build_leaves_it_out() {
    let course = course();
    course.write("exercises/quiz.yaml", exercise("Quiz", 3) + "documents: [exam]");
    let server = Server::start(&course);
    let (status, key) = server.get("/quiz.key.html");
    assert!(status == 200 && key.contains("Key: Quiz"));
    course.run("build").succeeds();
    assert!(!course.has("output/quiz.key.html"));
    assert!(!course.read("output/index.html").contains("key.html"));
}
