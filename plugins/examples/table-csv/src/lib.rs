//! Exports a page's table as CSV.

mod export;
mod table;

use tabwarden_sdk::{Error, Result, args, files, host, page_read, tool};

use crate::table::Table;

#[args(omit_empty)]
struct Export {
    /// Its number from 1, or part of its caption. Needed if the page has several.
    table: Option<String>,
    /// A file to write in the output folder. Without it, the result is the CSV.
    path: Option<String>,
}

/// Exports a table of the current page as CSV.
#[tool(needs = [PageRead], may_use = [Files], positional = ["table"])]
fn table_to_csv(args: Export) -> Result<String> {
    let tree = page_read::read(None, true)?;
    let tables = Table::all(&tree.nodes);
    let table = choose(&tables, args.table.as_deref())?;
    let text = export::to_csv(&table.rows)
        .map_err(|error| Error::failed(format!("Cannot write the CSV: {error}.")))?;
    let rows = table.rows.len();
    match args.path {
        Some(path) => {
            let saved = files::write(&path, text.as_bytes())?;
            Ok(format!("Saved {rows} rows to {saved}"))
        }
        None if text.chars().count() > host::budget(None) as usize => Err(Error::invalid(format!(
            "The table's {rows} rows do not fit in a result. Give a path to save them."
        ))),
        None => Ok(text),
    }
}

fn choose<'a>(tables: &'a [Table], wanted: Option<&str>) -> Result<&'a Table> {
    let fits = |number: usize, table: &Table| match wanted {
        None => true,
        // A caption may be a year, so only a number that is in range counts as one.
        Some(text) => match text.parse::<usize>() {
            Ok(asked) if (1..=tables.len()).contains(&asked) => asked == number,
            _ => table.caption.to_lowercase().contains(&text.to_lowercase()),
        },
    };
    let numbered = || (1..).zip(tables);
    let found: Vec<_> = numbered().filter(|(n, table)| fits(*n, table)).collect();
    if let [(_, table)] = found[..] {
        return Ok(table);
    }
    if tables.is_empty() {
        return Err(Error::failed("The page has no table."));
    }
    let list: String = numbered()
        .map(|(n, table)| format!("\n{n}. {:?}, {} rows", table.caption, table.rows.len()))
        .collect();
    Err(Error::invalid(format!(
        "{} tables match. Set `table` to one of these numbers:{list}",
        found.len()
    )))
}

tabwarden_sdk::export!(table_to_csv);
