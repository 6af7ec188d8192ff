//! Any bytes as a table, read directly and under each option of `data`.
#![no_main]

use showwork_fuzz::{TABLE, load};

const EXERCISES: [&str; 8] = [
    "data: {file: t.csv, holds: points, header: false}",
    "data: {file: t.csv, label: 2, columns: [1, x], header: true}",
    "data: {file: t.csv, holds: distances}\neuclidean: true",
    "data: {file: t.csv, holds: similarities, decimal: comma}\nlabels: [A, B, C]",
    "data: {file: t.csv, label: none, rows: [2-4, 1], decimal: point}",
    "data: {file: t.csv, classes: 1, columns: [2-3]}",
    "data: t.csv\nmetric: cosine\nstandardize: range",
    "data: {file: t.csv, columns: [2, 3]}\nfeatures: [x, y]",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    load(TABLE, bytes, b"");
    load("exercise.yaml", EXERCISES[bytes.len() % EXERCISES.len()].as_bytes(), bytes);
});
