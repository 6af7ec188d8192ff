//! One test binary, with a module per feature.

mod browser;
mod cli;
mod diagnostics;
mod exam;
mod hosts;
mod latex;
mod layout;
mod limits;
mod listings;
mod manual;
mod parts;
mod pictures;
mod reading;
mod reference_pages;
mod sentences;
mod site;
mod slow_solver;
mod solver;
mod support;
mod tables;
mod templates;
mod text;
mod trace;
mod true_lines;
mod typed;
