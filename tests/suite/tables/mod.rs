//! Tables as they are really saved: the same result, or a message that names the cause.

mod advice;
mod layouts;
mod rosters;
mod workbooks;

use serde_json::Value;

use crate::support::{Run, Sandbox, trace};
use crate::typed::merges;

const POINTS: &str = "points: {A: [0, 0], B: [1.5, 0], C: [4, -1], D: [5, 3]}";
const NUMBERED: &str = "points: [[0, 0], [1.5, 0], [4, -1], [5, 3]]";
const MATRIX: &str = "distances: {A: {B: 2, C: 4.5, D: 7}, B: {C: 3, D: 6}, C: {D: 5}}";

/// Renders a table, directly or with some `options` of the key `data`.
fn render(table: impl AsRef<[u8]>, options: &str) -> Run {
    let sandbox = Sandbox::with(&[("e.yaml", &format!("data: {{file: t.csv, {options}}}"))]);
    sandbox.write("t.csv", table);
    sandbox.run(&format!(
        "render {} --format json",
        if options.is_empty() { "t.csv" } else { "e.yaml" }
    ))
}

#[track_caller]
fn all_read_as(yaml: &str, options: &str, tables: &[&str]) {
    let right = merges(&trace(yaml));
    for table in tables {
        let run = render(table, options);
        let read: Value =
            serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{table}\n{}", run.stderr));
        assert_eq!(merges(&read), right, "{table}");
    }
}

#[test]
fn labelled_points() {
    all_read_as(
        POINTS,
        "",
        &[
            "name,x,y\nA,0,0\nB,1.5,0\nC,4,-1\nD,5,3\n",
            "\u{feff}name;x;y\r\nA;0;0\r\nB;1,5;0\r\nC;4;-1\r\nD;5;3\r\n;;\r\n",
            "name\tx\ty\rA\t0\t0\rB\t1,5\t0\rC\t4\t−1\rD\t5\t3",
            "sep=;\nname;x;y\nA;0;0\nB;1.5;0\nC;4;-1\nD;5;3",
            "name,x,y\nA,0,0\nB,\"1,5\",0\nC,4,-1\nD,5,3",
            " name , x , y ,\n A , 0 , 0 ,\n\n \"B\", 1.5, 0,\n,,,\nC,4,-1,\n   \nD,5,3,\n",
            "Table 1: four points\n\nname,x,y\nA,0,0\nB,1.5,0\nC,4,-1\nD,5,3",
            "Four points,,,\nRows,4,,\n,,,\n,name,x,y\n,A,0,0\n,B,1.5,0\n,C,4,-1\n,D,5,3",
            "# made by hand, in cm, today\nname,x,y\nA,0,0\nB,1.5,0\nC,4,-1\nD,5,3",
            "A,0,0\nB,1.5,0\nC,4,-1\nD,5,3",
            "Four points\nA,0,0\nB,1.5,0\nC,4,-1\nD,5,3",
            "\"\",\"x\",\"y\"\n\"A\",0,0\n\"B\",1.5,0\n\"C\",4,-1\n\"D\",5,3",
            "\"x\" \"y\"\n\"A\" 0 0\n\"B\" 1.5 0\n\"C\" 4 -1\n\"D\" 5 3",
            "x\ty\nA\t0\t0\nB\t1.5\t0\nC\t4\t-1\nD\t5\t3",
            ",name,x,y\n0,A,0,0\n1,B,1.5,0\n2,C,4,-1\n3,D,5,3",
            "name,x,y\n,-,-\nA,0,0\nB,1.5,0\nC,4,-1\nD,5,3",
            "y,x,name\n0,0,A\n0,1.5,B\n-1,4,C\n3,5,D",
            "country,2019,2020\nA,0,0\nB,1.5,0\nC,4,-1\nD,5,3",
            "name,\"x\n(cm)\",y\nA,0,0\nB,1.5,0\nC,4,-1\nD,5,3",
        ],
    );
}

#[test]
fn numbered_points() {
    all_read_as(
        NUMBERED,
        "",
        &[
            "x,y\n0,0\n1.5,0\n4,-1\n5,3",
            "0,0\n1.5,0\n4,-1\n5,3",
            "0;0\n1,5;0\n4;-1\n5;3",
            "\"\",\"x\",\"y\"\n\"1\",0,0\n\"2\",1.5,0\n\"3\",4,-1\n\"4\",5,3",
            "CustomerID,x,y\n1,0,0\n2,1.5,0\n3,4,-1\n4,5,3",
        ],
    );
    all_read_as(
        "points: [1.5, 2, 7]",
        "",
        &["x\n1.5\n2\n7", "1.5\n2\n7", "Lengths\n\nx\n1.5\n2\n7"],
    );
}

#[test]
fn utf_16() {
    let units = "\u{feff}name\tx\nÅ\t0\nB\t2".encode_utf16();
    let read = render(units.flat_map(u16::to_le_bytes).collect::<Vec<u8>>(), "").succeeds();
    assert_eq!(merges(&read.parse().unwrap()), merges(&trace("points: {Å: 0, B: 2}")));
}

#[test]
fn options_settle_what_a_table_leaves_open() {
    let mixed = "kind,y,who,x\nu,0,A,0\nu,0,B,1.5\nv,-1,C,4\nv,3,D,5";
    all_read_as(POINTS, "label: who, columns: [X, 2]", &[mixed]);
    all_read_as("points: {A: 1.234, B: 2}", "decimal: comma", &["A;1,234\nB;2"]);
    all_read_as(
        "points: {A: [1, 2], B: [3, 5]}",
        "header: true",
        &["firm,2019,2020\nA,1,2\nB,3,5"],
    );
    all_read_as(
        "points: [[0, 1, 2], [1, 0, 4], [2, 4, 0]]",
        "holds: points",
        &["0,1,2\n1,0,4\n2,4,0"],
    );
    all_read_as(
        "similarities: {A: {B: 0.9, C: 0.1}, B: {C: 0.4}}",
        "holds: similarities",
        &[",A,B,C\nA,1,.9,.1\nB,.9,1,.4\nC,.1,.4,1", "A,1\nB,.9,1\nC,.1,.4,1"],
    );
}

#[test]
fn matrices() {
    all_read_as(
        MATRIX,
        "",
        &[
            ",A,B,C,D\nA,0,2,4.5,7\nB,2,0,3,6\nC,4.5,3,0,5\nD,7,6,5,0",
            "Road distances\n\ncity;a;b;c;d\nA;0;2;4,5;7\nB;2;0;3;6\nC;4,5;3;0;5\nD;7;6;5;0",
            "A,B,C,D\nA,0,2,4.5,7\nB,2,0,3,6\nC,4.5,3,0,5\nD,7,6,5,0",
            "D,C,B,A,city\n7,4.5,2,0,A\n6,3,0,2,B\n5,0,3,4.5,C\n0,5,6,7,D",
            "A,B,C,D\n0,2,4.5,7\n2,0,3,6\n4.5,3,0,5\n7,6,5,0",
            "A,0,2,4.5,7\nB,2,0,3,6\nC,4.5,3,0,5\nD,7,6,5,0",
            ",D,C,B,A\nA,7,4.5,2,0\nB,6,3,0,2\nC,5,0,3,4.5\nD,0,5,6,7",
            ",A,B,C,D\nA,0,,,\nB,2,0,,\nC,4.5,3,0,\nD,7,6,5,0",
            ",A,B,C,D\nA,-,2,4.5,7\nB,NA,-,3,6\nC,NA,NA,-,5\nD,NA,NA,NA,-",
            ",A,B,C,D\nA\nB,2\nC,4.5,3\nD,7,6,5",
            ",A,B,C\nB,2\nC,4.5,3\nD,7,6,5",
            ",B,C,D\nA,2,4.5,7\nB,,3,6\nC,,,5",
            "    A   B   C\nB 2.0\nC 4.5 3.0\nD 7.0 6.0 5.0",
            "A\nB,2\nC,4.5,3\nD,7,6,5",
            "Distances\nA,0\nB,2,0\nC,4.5,3,0\nD,7,6,5,0",
        ],
    );
    all_read_as(
        "distances: [[1], [2, 4]]",
        "",
        &[
            "0,1,2\n1,0,4\n2,4,0",
            "-\n1,-\n2,4,-",
            "0\n1,0\n2,4,0",
            "0,1,2\n,0,4\n,,0",
            "\"\",\"1\",\"2\",\"3\"\n\"1\",0,1,2\n\"2\",1,0,4\n\"3\",2,4,0",
        ],
    );
}

#[test]
fn what_cannot_be_read_is_named() {
    let cases: &[(&str, &[&str])] = &[
        ("name,x,y\nA,0,0\nB,,1\nC,4,1", &["t.csv:3:3", "column `x` of point `B` is missing"]),
        (
            "name,x,y\r\n\r\n\"A\",0,0\r\n\"B\",1,NA\r\n",
            &["t.csv:4:7", "column `y` of point `B` is missing"],
        ),
        ("A,1,\nB,2,3\nC,4,1\nD,4,4", &["t.csv:1", "point `A` has 1 coordinate"]),
        ("name,x\nA,\"1,234\"\nB,2", &["t.csv:2", "`x`", "ambiguous", "--decimal comma"]),
        ("name;x\nA;1.234\nB;2", &["ambiguous", "--decimal point"]),
        ("name;x\nA;1.25\nB;2,5", &["`1.25`", "decimal commas"]),
        ("name,x\nA,\"1,234\"\nB,2.5", &["`1,234`", "thousands"]),
        ("x,kind\n0,u\n1,u", &["t.csv:2:3", "`kind` holds text", "--columns x"]),
        ("name,id,x\nA,7,0\nB,9,1", &["`id` holds identifiers"]),
        ("x,y\n5 kg,0\n7 kg,1", &["`5 kg`", "unit"]),
        ("x,y\n$5,0\n$7,1", &["`$5`", "currency"]),
        ("name,x,y\nA,1,5,2\nB,2,5,3\nC,3,5,4", &["4 cells", "decimals with a point"]),
        ("x\n1,5\n2,5\n7,25", &["2 cells", "decimals with a point"]),
        ("name,x\n,cm\nA,1\nB,2", &["t.csv:2", "second header"]),
        ("name,x\nA,1\nB,2\nTotal,3", &["t.csv:4", "total"]),
        ("name,x\nA,1\nB,2\nMean,1.5\nSD,0.7", &["t.csv:4", "`Mean`", "summary"]),
        ("Outlet,x\n1,0\n2,5\n3,9\n4,0", &["`Outlet` goes up by one", "--label Outlet"]),
        ("Year,x\n2019,0\n2020,5\n2021,9\n2022,0", &["`Year` goes up by one"]),
        ("name,age,pet\nA,1,yes\nB,2,no", &["`pet` holds yes and no"]),
        ("School,3,1\nA,1,2\nB,3,5", &["header or an observation"]),
        ("bank,2019,2020\nA,1,2\nB,3,5", &["--header true"]),
        ("A,about 3,1\nB,2,2\nC,3,5\nD,4,4", &["header or an observation"]),
        ("name,x\n\"A,1\nB,2\nC,3", &["t.csv:2:1", "quote"]),
        ("name,x\nA,1\nA,2", &["t.csv:3:1", "`A` is used twice"]),
        (",A,B,C\nA,0,1,4\nB,1,0,2\nC,4,3,0", &["not symmetric", "--holds points"]),
        ("0,1,4\n1,0,2\n4,3,0", &["not symmetric", "--holds points"]),
        (",A,B,C\nA,1,.5,.2\nB,.5,1,.3\nC,.2,.3,1", &["diagonal", "--holds similarities"]),
        (",A,B,C\nA,0\nB,1,0\nC,,2,0", &["between `A` and `C` is missing"]),
        (",A,B\nA,0,1\nB,1,0\nAll,1,1", &["t.csv:4:1", "`All` is not both a row and a column"]),
        ("x\nNA\n1\n2", &["t.csv:2:1", "is missing"]),
        (",A,B,B\nA,0,1,1\nB,1,0,0", &["t.csv:1:6", "used twice"]),
        ("name,x\n", &["no numbers"]),
        ("", &["empty"]),
    ];
    for (table, words) in cases {
        render(table, "").fails(2, words);
    }
    render(b"name,x\nZ\xfcrich,1\nBern,2", "").fails(2, &["t.csv:2:2", "CSV UTF-8"]);
    render("name,height\nA,1\nB,2", "columns: [hieght]")
        .fails(2, &["e.yaml:1", "did you mean `height`"]);
    render("x,y\n1,2\n3,4\n5,6", "holds: distances").fails(2, &["row"]);
}

#[test]
fn numbered_things_are_labels_and_a_coordinate_that_counts_is_a_feature() {
    all_read_as(NUMBERED, "", &["Customer,x,y\n1,0,0\n2,1.5,0\n3,4,-1\n4,5,3"]);
    let patients = "points: {101: 0, 102: 5, 109: 7}";
    all_read_as(
        patients,
        "",
        &["Patient,x\n101,0\n102,5\n109,7", "Site no.,x\n101,0\n102,5\n109,7"],
    );
    all_read_as(patients, "", &["x,Patient\n0,101\n5,102\n7,109"]);
    all_read_as("points: {1.0: 0, 2.0: 5}", "", &["Patient,x\n1.0,0\n2.0,5"]);
    let counting = "points: [[1, 0], [2, 5], [3, 9], [4, 0]]";
    all_read_as(counting, "", &["x,y\n1,0\n2,5\n3,9\n4,0", "Age (years),y\n1,0\n2,5\n3,9\n4,0"]);
    all_read_as(counting, "columns: [Outlet, y]", &["Outlet,y\n1,0\n2,5\n3,9\n4,0"]);
    let places = "points: {School: [0, 1], Park: [3, 1], Station: [4, 5]}";
    all_read_as(places, "", &["School,0,1\nPark,3,1\nStation,4,5"]);
    all_read_as("points: {A: [1, 2, 3], B: [0, 5, 1]}", "", &["gene,0,30,60\nA,1,2,3\nB,0,5,1"]);
    all_read_as("points: {SC: 1, SD: 2, Max: 4}", "", &["name,x\nSC,1\nSD,2\nMax,4"]);
}
