//! The declarations that would apply to an element but for a media, container or feature query.

use std::sync::Arc;

use serde::Deserialize;
use tabwarden_access::{Element, Result};

use super::cascade::{Declared, Rule};
use super::matched::Matched;
use super::sheets::Sheets;

/// Of sheets from other origins, which the page script is sent because it may not read them.
const MAX_SENT_BYTES: usize = 8 << 20;

/// What `conditionalRules` in the page script returns.
#[derive(Deserialize)]
struct Survey {
    rules: Vec<Found>,
    unread: Vec<String>,
}

#[derive(Deserialize)]
struct Found {
    url: Option<String>,
    /// The id of its sheet's `style` element.
    owner: Option<u32>,
    selector: String,
    path: Vec<String>,
    condition: String,
    declarations: Vec<(String, String)>,
}

pub async fn declarations(
    sheets: &Sheets<'_>,
    element: &Element,
    matched: &Matched,
) -> Result<Vec<Declared>> {
    let mut texts: Vec<(String, String)> = Vec::new();
    let mut survey: Survey = element
        .call("conditionalRules", (element.id, &texts))
        .await?;
    let mut bytes = 0;
    for url in survey.unread {
        if let Some(header) = sheets.find(|header| header.url == url)
            && sheets.is_shown(&header).await
            && let Some(text) = sheets.text(&header).await
            && bytes + text.len() <= MAX_SENT_BYTES
        {
            bytes += text.len();
            texts.push((url, text));
        }
    }
    if !texts.is_empty() {
        let arguments = (element.id, &texts);
        let again: Survey = element.call("conditionalRules", arguments).await?;
        survey.rules = again.rules;
    }

    let (mut all, mut rules) = (Vec::new(), Vec::<Arc<Rule>>::new());
    for found in survey.rules {
        let holds = |query: &str| {
            found.condition.starts_with("@container") && found.condition.ends_with(query)
        };
        if matched.container_queries().any(holds) {
            continue;
        }
        let header = match (&found.url, found.owner) {
            (Some(url), _) => match sheets.find(|header| header.url == *url) {
                // Where it came from cannot be checked.
                None => continue,
                header => header,
            },
            (None, Some(owner)) => sheets.of_element(owner).await,
            (None, None) => None,
        };
        let sheet = header.map(|header| header.style_sheet_id.clone());
        let is_twin = |rule: &&Arc<Rule>| rule.sheet == sheet && rule.path == found.path;
        let rule = Arc::new(Rule {
            is_dormant: true,
            twins: rules.iter().filter(is_twin).count(),
            selector: found.selector,
            condition: found.condition,
            path: found.path,
            sheet,
            ..Rule::default()
        });
        for (name, value) in found.declarations {
            all.push(Declared::new(&rule, &name, &value, all.len()));
        }
        rules.push(rule);
    }
    Ok(all)
}
