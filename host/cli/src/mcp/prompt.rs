//! The `browser` prompt, which clients show as `/browser <url>`.

use rmcp::{
    ErrorData,
    model::{GetPromptRequestParams, GetPromptResult, Prompt, PromptArgument, PromptMessage, Role},
};

const NAME: &str = "browser";
const DESCRIPTION: &str = "Open a URL, and describe the page and its console";

pub fn list() -> Vec<Prompt> {
    let url = PromptArgument::new("url")
        .with_description("The page to open")
        .with_required(true);
    vec![Prompt::new(NAME, Some(DESCRIPTION), Some(vec![url]))]
}

pub fn get(request: &GetPromptRequestParams) -> Result<GetPromptResult, ErrorData> {
    let invalid = |message: String| ErrorData::invalid_params(message, None);
    if request.name != NAME {
        return Err(invalid(format!(
            "There is no prompt {:?}. The only one is `{NAME}`.",
            request.name
        )));
    }
    let url = request
        .arguments
        .as_ref()
        .and_then(|arguments| arguments.get("url")?.as_str())
        .map(str::trim)
        .filter(|url| !url.is_empty())
        .ok_or_else(|| {
            invalid(format!(
                "The argument `url` is missing. Write /{NAME} localhost:3000, say."
            ))
        })?;
    let text = format!(
        "Open {url} with browser_navigate. Describe the page: what it is for, its main content and \
         its controls. Then report its console errors and failed requests, or say that the console is clean."
    );
    Ok(
        GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)])
            .with_description(DESCRIPTION),
    )
}
