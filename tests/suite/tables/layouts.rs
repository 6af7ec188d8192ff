//! Layouts that are read without a question, and what is said about them.

use super::{MATRIX, NUMBERED, POINTS, all_read_as, render};
use crate::support::{Sandbox, load, trace};
use crate::typed::merges;

#[test]
fn what_surrounds_points_is_set_aside() {
    all_read_as(
        POINTS,
        "",
        &[
            "# From \"Four points\", 1990\n# 1:x, 2:y\nA 0 0\nB 1.5 0\n# E 9 9\nC 4 -1\nD 5 3",
            "% made in 2 days\nname,x,y\nA,0,0\nB,1.5,0\n# checked\nC,4,-1\nD,5,3",
            "A 0 0 # first of 4\nB 1.5 0\nC 4 -1\nD 5 3",
            "# name x y\nA 0 0\nB 1.5 0\nC 4 -1\nD 5 3",
            "Table 1: four points in the plane\n\nname x y\nA 0 0\nB 1,5 0\nC 4 -1\nD 5 3",
            "name,x,y\nA,0,0\nB,1.5,0\nC,4,-1\nD,5,3\n\nSource: made up, in 2027",
            "name,x,y,,\nA,0,0,,\nB,1.5,0,,check 2 times\nC,4,-1,,\nD,5,3,,",
            "| name | x | y |\n|:--|--:|--:|\n| A | 0 | 0 |\n| B | 1.5 | 0 |\n| C | 4 | -1 |\n| D | 5 | 3 |",
            "name,x,notes,y\nA,0,,0\nB,１.５,,0\nC,4,,－１\nD,5,,3",
            "A\t0\t0\nB\t1.5\t\t0\nC\t4\t-1\nD\t5\t3",
            "0.0   0.0\t\"A\"\n1.5   0.0\t\"B\"\n4.0   -1\t\"C\"\n5.0   3.0\t\"D\"",
            "name,x,y,kind\nA,0,0,u\nB,1.5,0,u\nC,4,-1,v\nD,5,3,v",
            "name,day,x,y\nA,1.3.2027,0,0\nB,2.3.2027,1.5,0\nC,3.3.2027,4,-1\nD,4.3.2027,5,3",
            ",town,x,y\n0,A,0,0\n1,B,1.5,0\n2,C,4,-1\n3,D,5,3",
            "\"1940\" \"1945\"\n\"A\" 0 0\n\"B\" 1.5 0\n\"C\" 4 -1\n\"D\" 5 3",
        ],
    );
    all_read_as(NUMBERED, "", &["0,0,u\n1.5,0,u\n4,-1,v\n5,3,v", "# x,y\n0,0\n1.5,0\n4,-1\n5,3"]);
    all_read_as("points: {A: 1.5, B: 2.25}", "", &["name x\nA 1,5\nB 2,25"]);
    all_read_as("points: {'#1': 0, '#2': 5}", "", &["team,x\n#1,0\n#2,5"]);
    all_read_as("points: {fat: 1, '% salt': 5}", "", &["part,x\nfat,1\n% salt,5"]);
}

#[test]
fn a_label_may_hold_spaces_where_spaces_separate_cells() {
    let printed = "          Life Exp Area\nNew York       1.5    2\nCar 128        3.0    4\nOld Dover      9.0    1";
    all_read_as("points: {New York: [1.5, 2], Car 128: [3, 4], Old Dover: [9, 1]}", "", &[printed]);
    assert!(render(printed, "").stderr.contains("`Life Exp`, `Area`"));
    all_read_as("points: {New York: [1, 2], Rome: [3, 4]}", "", &["New York 1 2\nRome 3 4"]);
    all_read_as(
        "distances: {Old Ash: {Red Birch: 2, Elm: 6}, Red Birch: {Elm: 5}}",
        "",
        &[
            "          Old Ash Red Birch\nRed Birch       2\nElm             6         5",
            "3\nOld Ash\nRed Birch 2\nElm 6 5",
        ],
    );
}

#[test]
fn truth_values_and_separators_of_thousands_are_numbers() {
    let bits = "points: {A: [1, 0], B: [0, 0], C: [1, 1]}";
    let tables = [
        "name,a,b\nA,TRUE,FALSE\nB,false,False\nC,True,1",
        "name,a,b\nA,yes,no\nB,No,No\nC,yes,yes",
    ];
    all_read_as(bits, "", &tables);
    all_read_as(
        "points: {A: 1234.5, B: 2000}",
        "",
        &[
            "A,\"1,234.5\"\nB,\"2,000\"",
            "A;1.234,5\nB;2.000",
            "A;1 234,5\nB;2\u{a0}000",
            "A;1'234.5\nB;2'000",
        ],
    );
}

#[test]
fn a_symmetric_block_is_a_matrix_whatever_stands_around_it() {
    all_read_as(
        MATRIX,
        "",
        &[
            ",A,B,C,D\n,km,km,km,km\nA,0,2,4.5,7\nB,2,0,3,6\nC,4.5,3,0,5\nD,7,6,5,0",
            ",A,B,C,D\nA,x,2,4.5,7\nB,2,x,3,6\nC,4.5,3,x,5\nD,7,6,5,x",
            "Town,1,2,3,4,Sum\nA,0,2,4.5,7,13.5\nB,2,0,3,6,11\nC,4.5,3,0,5,12.5\nD,7,6,5,0,18",
            "km,from,to,road\n2,A,B,u\n4.5,A,C,u\n7,A,D,v\n3,B,C,u\n6,B,D,v\n5,C,D,v",
            ",1,2,3,4\nA,0,2,4.5,7\nB,2,0,3,6\nC,4.5,3,0,5\nD,7,6,5,0",
            "Town,10,20,30,40\nA,0,2,4.5,7\nB,2,0,3,6\nC,4.5,3,0,5\nD,7,6,5,0",
            "Town,1,2,3,4\nA,0\nB,2,0\nC,4.5,3,0\nD,7,6,5,0",
            ",town,a,b,c,d\n0,A,0,2,4.5,7\n1,B,2,0,3,6\n2,C,4.5,3,0,5\n3,D,7,6,5,0",
            "town,A,B,C,D,kind\nA,0,2,4.5,7,u\nB,2,0,3,6,u\nC,4.5,3,0,5,v\nD,7,6,5,0,v",
            ",A,B,C,D\nA,0,0,0,0\nB,2,0,0,0\nC,4.5,3,0,0\nD,7,6,5,0",
            "A,0,2,4.5,7\nB,0,0,3,6\nC,0,0,0,5\nD,0,0,0,0",
            "A,2.2e-16,2,4.500000000000001,7\nB,2,-1e-16,3,6\nC,4.5,3,1.49e-08,5\nD,7,6,5,0",
            "  4\nA 0 2 4.5 7\nB 2 0 3 6\nC 4.5 3 0 5\nD 7 6 5 0",
            "4\nA 0 2\n 4.5 7\nB 2 0\n 3 6\nC 4.5 3\n 0 5\nD 7 6\n 5 0",
            "4\nA 2 4.5 7\nB 3 6\nC 5\nD",
            "from,to,km\nA,B,2\nA,C,4.5\nA,D,7\nB,C,3\nB,D,6\nC,D,5",
            ",a,b,d\n1,B,A,2\n2,C,A,4.5\n3,D,A,7\n4,C,B,3\n5,D,B,6\n6,D,C,5",
        ],
    );
    all_read_as(
        "distances: [[2], [4.5, 3], [7, 6, 5]]",
        "",
        &[
            "1,2,3,4\n0,2,4.5,7\n2,0,3,6\n4.5,3,0,5\n7,6,5,0",
            "1,0,2,4.5,7\n2,2,0,3,6\n3,4.5,3,0,5\n4,7,6,5,0",
            "i,j,d\n1,2,2\n1,3,4.5\n1,4,7\n2,3,3\n2,4,6\n3,4,5",
        ],
    );
    let full_names = "2\nSalmonella0.0 1.5\nListeria   1.5 0.0";
    all_read_as("distances: {Salmonella: {Listeria: 1.5}}", "", &[full_names]);
}

#[test]
fn plain_points_raise_no_question() {
    for (points, table) in [
        ("{A: [0, 0], B: [2, 1], C: [4, 2]}", "name,x,y\nA,0,0\nB,2,1\nC,4,2"),
        (
            "{Ash: [1, 0], Elm: [0, 1], Fir: [2, 0], Ivy: [0, 3], Oak: [3, 4], Yew: [9, 1]}",
            "Ash,1,0\nElm,0,1\nFir,2,0\nIvy,0,3\nOak,3,4\nYew,9,1",
        ),
        ("[1, 2, 4, 7]", "x\n1\n2\n4\n7"),
        ("[[1.5, 21], [0.2, 25], [3, 40]]", "acid,age\n1.5,21\n0.2,25\n3,40"),
        ("[[52000, 21], [61500, 25], [48000, 40]]", "pay,age\n52000,21\n61500,25\n48000,40"),
        ("[[170, 65], [171, 70], [182, 80]]", "height,weight\n170,65\n171,70\n182,80"),
        ("[[1/2, 1], [1/3, 5], [3/4, 2]]", "x,y\n1/2,1\n1/3,5\n3/4,2"),
        ("[[1, 1, 5], [1, 2, 7], [2, 1, 3], [2, 2, 9]]", "x,y,z\n1,1,5\n1,2,7\n2,1,3\n2,2,9"),
        ("{0: [5, 1], 1: [2, 8], 2: [4, 4]}", ",0,1\n0,5,1\n1,2,8\n2,4,4"),
        ("{A: [100, 200], B: [1, 2], C: [2, 1]}", "A,100,200\nB,1,2\nC,2,1"),
        ("[[0, 0, 0], [2, 0, 0], [6, 5, 0]]", "0,0,0\n2,0,0\n6,5,0"),
    ] {
        all_read_as(&format!("points: {points}"), "", &[table]);
    }
}

#[test]
fn any_ending_but_that_of_yaml_may_hold_a_table() {
    let table = "Title: four points\nA 0 0\nB 1.5 0\nC 4 -1\nD 5 3";
    let files = [("t.txt", table), ("t.DATA", table), ("t.phy", table), ("e.txt", POINTS)];
    let sandbox = Sandbox::with(&files);
    for (name, _) in files {
        let read = sandbox.run(&format!("render {name} --format json")).succeeds();
        assert_eq!(merges(&read.parse().unwrap()), merges(&trace(POINTS)), "{name}");
    }
    let piped = sandbox.pipe("render - --format json --holds points", table).succeeds();
    assert_eq!(merges(&piped.parse().unwrap()), merges(&trace(POINTS)));
    sandbox.write("e.yaml", POINTS);
    sandbox.run("render e.yaml --label none").fails(2, &["e.yaml is an exercise", "under `data`"]);
}

#[test]
fn labels_match_across_unicode_forms() {
    let table = ",Jose\u{301},Zoe\u{308},Al\nJosé,0,1,4\nZoë,1,0,2\nAl,4,2,0";
    all_read_as("distances: {José: {Zoë: 1, Al: 4}, Zoe\u{308}: {Al: 2}}", "", &[table]);
    all_read_as("points: [1, 5]", "columns: [Gro\u{308}sse]", &["Grösse,x\n1,0\n5,0"]);
    load("points: {José: 0, Al: 1}\nquestions: [{ask: cophenetic, between: [Jose\u{301}, Al]}]")
        .unwrap();
    render("name,x\nJosé,1\nJose\u{301},2", "").fails(2, &["used twice"]);
}

#[test]
fn one_line_says_what_was_read() {
    let table = "Survey\n\nname,age,pay,kind\nA,21,20,u\nB,25,30,u\nC,40,10,v";
    assert_eq!(
        render(table, "").stderr,
        "read t.csv: 3 observations; 2 features: `age`, `pay`; labels from `name`; left out `kind`; \
         1 line of titles or notes skipped\n"
    );
    assert_eq!(
        render("kind,x,y\nu,0,1\nu,2,2\nv,5,9", "classes: kind, rows: [1, 3]").stderr,
        "read t.csv: 2 observations; 2 features: `x`, `y`; rows numbered; classes from `kind`; \
         1 row left out\n"
    );
    assert_eq!(
        render("0,1\n1,0", "").stderr,
        "read t.csv: 2 observations; a matrix of distances\n"
    );
}

#[test]
fn a_matrix_under_points_is_warned_of() {
    let square = load("points: [[0, 1, 4], [1, 0, 2], [4, 2, 0]]").unwrap();
    assert!(
        square.remarks()[0].starts_with("warning: exercise.yaml:1: `points` holds a symmetric")
    );
    assert!(load("points: [[0, 1, 4], [1, 0, 2], [4, 3, 0]]").unwrap().remarks().is_empty());
}
