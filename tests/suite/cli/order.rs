//! The order and the levels of a course.

use super::{assert_fresh, course, exercise};

#[test]
fn the_index_and_the_links_follow_the_author_s_order() {
    let course = course();
    course.write("exercises/last.yaml", exercise("Delta", 3) + "level: Harder_*");
    course.write("exercises/zeta/a.yaml", exercise("Zeta", 3));
    course.write("showwork.yaml", "order: [zeta/, week/part10.yml, last]");
    course.run("build").succeeds();
    let index = course.read("output/index.html");
    let places = ["Delta", "Alpha", "Zeta", "Gamma", "Beta"].map(|it| index.find(it).unwrap());
    assert!(places.is_sorted() && index.contains("<em>Harder_*</em>"), "{index}");
    let page = course.read("output/zeta/a.md");
    assert!(page.contains("Previous: [Alpha]") && page.contains("Next: [Gamma]"), "{page}");

    // A build of one exercise knows the others' levels and places from the manifest.
    course.run("build exercises/first.yaml").succeeds();
    assert_fresh(&course);
}

#[test]
fn a_name_that_the_course_lacks_is_a_warning_with_its_line() {
    let course = course();
    course.write("showwork.yaml", "order:\n  - first\n  - part2\n");
    course.run("build").fails(0, &["warning: showwork.yaml:3", "`part2`"]);
}
