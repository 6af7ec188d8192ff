//! Any bytes as a roster, with its usual columns and with chosen ones.
#![no_main]

use showwork::RosterOptions;
use showwork_fuzz::check_roster;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_roster(bytes, &RosterOptions::default());
    let (id_column, name_column) = (Some("2".to_owned()), Some("name,1".to_owned()));
    check_roster(bytes, &RosterOptions { id_column, name_column, sheet: None });
});
