//! CSV that is safe to open in a spreadsheet.

use std::error::Error;

pub fn to_csv(rows: &[Vec<String>]) -> Result<String, Box<dyn Error>> {
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| escape_formula(cell)))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// The page is untrusted, and a spreadsheet would run `=…`. A signed amount is harmless.
fn escape_formula(cell: &str) -> String {
    let is_amount = cell
        .chars()
        .skip(1)
        .all(|c| c.is_ascii_digit() || " .,%$€£".contains(c));
    if cell.starts_with(['=', '@']) || (cell.starts_with(['+', '-']) && !is_amount) {
        format!("'{cell}")
    } else {
        cell.into()
    }
}
