//! Imports every function of the WIT, and has every export. Its build for each released version
//! is kept as `tests/fixtures/compat/*/every-import.wasm`, and stops linking if the WIT breaks.

use tabwarden_sdk::bindings::exports::tabwarden::plugin::tools::{Guest, Tool};
use tabwarden_sdk::bindings::hooked::exports::tabwarden::plugin::hooks;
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

impl hooks::Guest for EveryImport {
    fn describe() -> Vec<hooks::Hook> {
        vec![hooks::Hook {
            name: "loaded".into(),
            description: "Gives the title of each page that loads.".into(),
            event: hooks::Event::AfterLoad,
            needs: Vec::new(),
        }]
    }

    fn after_load(_: String, load: hooks::Load) -> Result<Option<String>, String> {
        Ok(Some(format!("The hook saw {}.", load.title)))
    }

    fn before_action(_: String, _: hooks::Action) -> Result<hooks::Verdict, String> {
        Ok(hooks::Verdict::Proceed)
    }

    fn before_write(_: String, _: hooks::Write) -> Result<hooks::Verdict, String> {
        Ok(hooks::Verdict::Proceed)
    }
}

tabwarden_sdk::bindings::export_guest!(EveryImport);
tabwarden_sdk::bindings::hooked::export_hooks!(EveryImport);
