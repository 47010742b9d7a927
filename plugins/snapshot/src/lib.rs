//! The tool that shows a page's state.

use tabwarden_sdk::state::{self, View};
use tabwarden_sdk::{Error, Result, args, target, tool};

#[args(omit_empty)]
struct Snapshot {
    /// Only this part
    css: Option<String>,
    /// Only this part, or opens a fold
    #[serde(rename = "ref")]
    reference: Option<String>,
    /// Only the parts that hold this text, in context
    find: Option<String>,
    /// Of a long result, from 1
    page: Option<u32>,
}

/// Show the page as an accessibility tree with refs. Navigation and actions already return it. On a large page, use find.
#[tool(needs = [PageRead])]
fn browser_snapshot(args: Snapshot) -> Result<String> {
    let scopes = match (args.css, args.reference) {
        (Some(_), Some(_)) => return Err(Error::invalid("Give `css` or `ref`, not both.")),
        (Some(css), None) => target::scopes(&css)?,
        (None, reference) => reference
            .iter()
            .map(|text| target::bare_ref(text).to_owned())
            .collect(),
    };
    state::snapshot(View {
        scopes: &scopes,
        find: args.find.as_deref(),
        page: args.page,
    })
}

tabwarden_sdk::export!(browser_snapshot);
