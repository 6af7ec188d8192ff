//! The flags that say how to read a table or a roster. The reader checks their values.
//!
//! A later flag replaces an earlier one, so that a message's advice can be added to any command.

use clap::Args;

use crate::read::table::{RosterOptions, TableOptions};

#[derive(Args)]
#[command(next_help_heading = "Reading a table")]
pub struct TableFlags {
    /// The features, by heading, number or range such as 2-5
    #[arg(long, value_name = "LIST", overrides_with = "columns")]
    columns: Option<String>,
    /// The column of labels, or none
    #[arg(long, value_name = "COLUMN", overrides_with = "label")]
    label: Option<String>,
    /// The observations, by number or range, counted from under the header
    #[arg(long, value_name = "LIST", overrides_with = "rows")]
    rows: Option<String>,
    /// What the table holds: points, distances or similarities
    #[arg(long, value_name = "KIND", overrides_with = "holds")]
    holds: Option<String>,
    /// Whether the first row holds headings: true or false
    #[arg(long, value_name = "BOOL", overrides_with = "header")]
    header: Option<String>,
    /// The decimal mark: point or comma
    #[arg(long, value_name = "MARK", overrides_with = "decimal")]
    decimal: Option<String>,
    /// A workbook's sheet, by name or number
    #[arg(long, value_name = "NAME", overrides_with = "sheet")]
    sheet: Option<String>,
}

impl TableFlags {
    /// `None` if no flag is given.
    pub fn options(&self) -> Option<TableOptions> {
        let list = |flag: &Option<String>| {
            flag.iter().flat_map(|list| list.split(',')).map(str::to_owned).collect()
        };
        let options = TableOptions {
            label: self.label.clone(),
            columns: list(&self.columns),
            rows: list(&self.rows),
            header: self.header.clone(),
            decimal: self.decimal.clone(),
            holds: self.holds.clone(),
            sheet: self.sheet.clone(),
        };
        if options == TableOptions::default() { None } else { Some(options) }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading a roster")]
pub struct RosterFlags {
    /// The column of ids [default: an id, or else a username or an e-mail address]
    #[arg(long, value_name = "COLUMN", conflicts_with = "variants", overrides_with = "id_column")]
    id_column: Option<String>,
    /// The column of names, or several with commas between them
    #[arg(
        long,
        value_name = "COLUMN",
        conflicts_with = "variants",
        overrides_with = "name_column"
    )]
    name_column: Option<String>,
    /// A workbook's sheet, by name or number
    #[arg(long, value_name = "NAME", conflicts_with = "variants", overrides_with = "sheet")]
    sheet: Option<String>,
}

impl RosterFlags {
    pub fn options(&self) -> RosterOptions {
        RosterOptions {
            id_column: self.id_column.clone(),
            name_column: self.name_column.clone(),
            sheet: self.sheet.clone(),
        }
    }
}
