//! Imports every function of the WIT. Its build for each released version is kept as
//! `tests/fixtures/compat/*/every-import.wasm`, and stops linking if the WIT breaks.

use tabwarden_sdk::bindings::exports::tabwarden::plugin::tools::{Guest, Tool};
use tabwarden_sdk::types::Content;
use tabwarden_sdk::{bindings, page_read};

struct EveryImport;

impl Guest for EveryImport {
    fn describe() -> Vec<Tool> {
        vec![Tool {
            name: "page_title".into(),
            description: "Gives the page's title.".into(),
            input_schema: r#"{"type": "object"}"#.into(),
            positional: Vec::new(),
            needs: vec!["page-read".into()],
            may_use: Vec::new(),
        }]
    }

    fn call(_: String, _: String) -> std::result::Result<Vec<Content>, String> {
        bindings::import_everything();
        let page = page_read::current().map_err(|error| error.message)?;
        Ok(vec![Content::Text(format!("The title is {}.", page.title))])
    }
}

tabwarden_sdk::bindings::export_guest!(EveryImport);
