//! CSV that is safe to open in a spreadsheet.

pub fn write(rows: &[Vec<String>]) -> String {
    let line = |row: &Vec<String>| {
        let fields: Vec<_> = row.iter().map(|cell| field(cell)).collect();
        fields.join(",") + "\n"
    };
    rows.iter().map(line).collect()
}

fn field(cell: &str) -> String {
    // The page is a stranger's, and a spreadsheet would run `=…`. A signed amount is harmless.
    let is_amount = cell
        .chars()
        .skip(1)
        .all(|c| c.is_ascii_digit() || " .,%$€£".contains(c));
    let is_formula = cell.starts_with(['=', '@']) || (cell.starts_with(['+', '-']) && !is_amount);
    let text = if is_formula {
        format!("'{cell}")
    } else {
        cell.into()
    };
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
