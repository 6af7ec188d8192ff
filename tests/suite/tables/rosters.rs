//! Class lists, typed by hand and in the layouts of gradebooks.

use showwork::{RosterOptions, read_roster};

use super::advice::{in_shell, ways};
use super::workbooks::xlsx;
use crate::support::Sandbox;

fn students(table: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let roster = read_roster("roster.csv", table.as_ref(), &RosterOptions::default());
    let students = roster.map_err(|problems| problems.to_string())?.students.into_iter();
    Ok(students.map(|one| format!("{}={}", one.id, one.name.unwrap_or_default())).collect())
}

#[test]
fn rosters_as_they_are_saved() {
    for table in [
        "id,name\n007,Ann Lee\nb2,",
        "\u{feff}Class list;;\r\n\r\nName;Email;ID \r\n Ann Lee ;a@example.org;007\r\n;;b2\r\n;;\r\n",
        "Last name\tFirst name\tStudent ID\nLee\tAnn\t007\n\t\tb2",
        "name,id\nAnn Lee,007,,late\n,b2\n\nNote: two in all",
    ] {
        assert_eq!(students(table).unwrap(), ["007=Ann Lee", "b2="], "{table}");
    }
    assert_eq!(students(xlsx(&[("S", "ID,Name\n1001,A")])).unwrap(), ["1001=A"]);
}

#[test]
fn an_id_under_its_own_heading_is_kept_as_typed() {
    let typed = "id\nAnn Lee\nBo\u{a0}Ek\n#7\n# 8\na|b\nZoe\u{308}";
    assert_eq!(
        students(typed).unwrap(),
        ["Ann Lee=", "Bo Ek=", "#7=", "# 8=", "a|b=", "Zoe\u{308}="]
    );
    assert_eq!(students("Username,OrgDefinedId,Student ID\nu,#1,2").unwrap(), ["2="]);
    assert_eq!(students("Student,ID\n\"Student, Test\",9").unwrap(), ["9=Student, Test"]);
}

#[test]
fn gradebooks() {
    let canvas = "Student,ID,SIS Login ID,Section,Quiz (7)\n,,,,Manual Posting\n    Points Possible,,,,10\n\
                  \"B, A\",51,u1,S,9\n\"D, C\",52,u2,S,\n\"Student, Test\",53,f00d,S,";
    let canvas_split =
        "LastName,FirstName,ID,Quiz (7)\n    Points Possible,,,10\nB,A,51,9\nStudent,Test,53,";
    let moodle =
        "First name,Last name,ID number,Email address\nA,B,,a@example.org\nC,D,52,c@example.org";
    let blackboard =
        "Last Name,First Name,Username,Student ID\nB,A,u1,\nT_PreviewUser,T,t_previewuser,";
    let brightspace = "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#051,#u1,B,A,#\n#,#u2,D,C,#";
    let classroom = "Last Name,First Name,Email Address,Essay\nDate,,,\nPoints,,,10\nB,A,a@example.org,9\nClass average,,,9";
    let translated = "Apellidos,Nombre,Correo,Ensayo,Examen\nPuntos,,,10,10\nB,A,a@example.org,9,8";
    for (table, right) in [
        (canvas, &["51=B, A", "52=D, C"][..]),
        (canvas_split, &["51=A B"]),
        (moodle, &["a@example.org=A B", "52=C D"]),
        (blackboard, &["u1=A B"]),
        (brightspace, &["051=A B", "u2=C D"]),
        (classroom, &["a@example.org=A B"]),
        (translated, &["a@example.org="]),
    ] {
        assert_eq!(students(table).unwrap(), right, "{table}");
    }
    let remarks = |table: &str| {
        read_roster("r.csv", table.as_bytes(), &RosterOptions::default()).unwrap().remarks
    };
    let left_out = "3 rows left out: `Manual Posting`, `Points Possible`, `Student, Test`";
    assert_eq!(
        remarks(canvas),
        [format!("read r.csv: 2 students; ids from `ID`; names from `Student`; {left_out}")]
    );
    assert!(remarks(moodle)[0].contains("ids from `ID number` (1) and `Email address` (1)"));
    assert!(remarks(translated)[1].starts_with("warning: r.csv yields no names"));
}

#[test]
fn bad_rosters() {
    let crowd = format!("id\n{}", (0..=10_000).map(|id| format!("{id}\n")).collect::<String>());
    for (table, words) in [
        ("name\nAnn", "no column `id`"),
        ("1001,Ann\n1002,Bo", "a row of headings"),
        ("a@example.org\nb@example.org", "no row of headings"),
        ("id,name", "no students"),
        ("id,name\n,Ann", "no id"),
        ("id,name,mark\n,Ann,5\n2,Bo,6", "no id"),
        ("first name,last name,email,mark\nA,B,a@example.org,5\nC,D,,6", "no id"),
        ("id,who,mark\n,Ann,5\n2,Bo,6", "no id"),
        ("id,who,mail,mark\n,Ann,,5\n2,Bo,b@example.org,6", "no id"),
        ("id\na\na", "roster.csv:3:1"),
        ("id\nZoë\nZoe\u{308}", "used twice"),
        ("id\nab\nAB", "only by case"),
        ("id,name\n1,Lee, Ann", "more cells"),
        ("id,name\n1,\"Ann\n2,Bo", "quote"),
        ("id\n1.23E+11", "rounded"),
        ("id,mark\n1,5\nTotal,5", "a total"),
        (&crowd, "limit of 10000"),
    ] {
        let shown = students(table).unwrap_err();
        assert!(shown.contains(words), "{shown}");
    }
}

#[test]
fn flags_name_the_columns_of_any_other_roster() {
    let roster = "Kurs 1\nMatr. Nr;Gruppe;Vorname;Nachname\n11;a;A;B\n12;a;A;B";
    let sandbox = Sandbox::with(&[("q.yaml", "generate: {points: 4}"), ("r.csv", roster)]);
    let exam = "exam q.yaml --roster r.csv --format md -o out";
    let flags = ways(&sandbox.run(exam).fails(2, &["no column `id`"]), ", add `");
    assert_eq!(flags, ["--id-column \"Matr. Nr\""]);
    let run = in_shell(&sandbox, &format!("{exam} {} --name-column vorname,4", flags[0]));
    run.fails(0, &["2 students; ids from `Matr. Nr`; names from `Vorname` and `Nachname`"]);
    assert!(sandbox.read("out/instructor/answers.csv").contains("12,A B,"));
    sandbox.run(&format!("{exam} --id-column Grupe")).fails(2, &["did you mean `Gruppe`"]);
}

#[test]
#[ignore = "needs pdflatex and lualatex"]
fn a_name_that_tex_cannot_set_is_named() {
    let roster = "id,name\ns1,First\ns2,Sec\u{10ff00}ond";
    let sandbox = Sandbox::with(&[("q.yaml", "generate: {points: 4}"), ("r.csv", roster)]);
    for engine in ["", "--engine pdflatex"] {
        let run = sandbox.run(&format!("exam q.yaml --roster r.csv --format pdf {engine}"));
        run.fails(2, &["cannot set", "(U+10FF00)", "ond (s2)", "respell it"]);
    }
}
