//! Imports every function of the WIT. Its build for each released version is kept as
//! `tests/fixtures/compat/*/every-import.wasm`, and stops linking if the WIT breaks.

use std::hint::black_box;

use tabwarden_sdk::bindings::exports::tabwarden::plugin::tools::{Guest, Tool};
use tabwarden_sdk::types::Content;
use tabwarden_sdk::*;

struct EveryImport;

macro_rules! keep {
    ($($interface:ident: $($function:ident)+;)+) => {
        $($(black_box($interface::$function as *const ());)+)+
    };
}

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
        keep! {
            host: log progress settings budget elapsed_ms call_tool;
            page_read: current read remember remembered pin find inspect choices wait_for_change;
            console: messages clear;
            capture: measure bounds resize set_color_scheme shoot;
            navigate: open go tabs new_tab select_tab close_tab close;
            input: click hover fill type_text press select scroll drag answer_dialog;
            network_read: requests details;
            session: create save load;
            files: read write upload;
            command: run;
            page_eval: syntax_error run;
        }
        let page = page_read::current().map_err(|error| error.message)?;
        Ok(vec![Content::Text(format!("The title is {}.", page.title))])
    }
}

tabwarden_sdk::bindings::export_guest!(EveryImport);
