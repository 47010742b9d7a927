//! Traces a rule from the `style` element of Vite's dev server to the file that it was written in.
//!
//! Vite makes no map for CSS unless it is told to, and it inlines imports and runs preprocessors.
//! So the element's text is compared with the files, as the server hands them out uncompiled.

use std::sync::LazyLock;

use regex::Regex;
use tabwarden_access::Frame;
use tabwarden_access::source_map::served_source;
use url::Url;

/// The attribute that names the file.
pub const FILE_ATTRIBUTE: &str = "data-vite-dev-id";
/// Under this path the server has every file of the project by its full path.
const PREFIX: &str = "/@fs";
const CLIENT: &str = "/@vite/client";
const MAX_FILES: usize = 30;

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"@import\s*(?:url\(\s*)?["']?([\w./-]+\.css)"#).expect("it is valid")
});

pub struct File {
    pub path: String,
    pub text: String,
}

/// The file and those that it imports, in the order that they are inlined. Empty if it cannot be read.
pub async fn files(frame: &Frame, path: &str) -> Vec<File> {
    let site = frame.site().ok().and_then(|site| Url::parse(&site).ok());
    // With a query it is a part of a component's file.
    let Some(mut url) = site.filter(|_| !path.contains('?')) else {
        return Vec::new();
    };
    url.set_path(&format!("{PREFIX}/{}", path.trim_start_matches('/')));
    let (mut files, mut pending) = (Vec::new(), vec![url]);
    for _ in 0..MAX_FILES {
        let Some(url) = pending.pop() else { break };
        let Some(file) = read(frame, url.clone()).await else {
            continue;
        };
        let imports = IMPORT.captures_iter(&file.text);
        pending.extend(imports.filter_map(|found| url.join(&found[1]).ok()));
        files.push(file);
    }
    files.reverse();
    files
}

/// The HTML file that has a `style` element with this text, and the line that the text begins on,
/// from 0. The server puts its own scripts above it in the `document` that it sends.
pub async fn in_page(
    frame: &Frame,
    url: &str,
    document: &str,
    text: &str,
) -> Option<(String, usize)> {
    let mut url = Url::parse(url).ok().filter(|_| document.contains(CLIENT))?;
    if !url.path().ends_with(".html") {
        url.set_path("/index.html");
    }
    let page = raw(frame, url.clone()).await?.replace("\r\n", "\n");
    let (start, _) = page.match_indices(&format!(">{text}</")).next()?;
    Some((url.into(), page[..start].matches('\n').count()))
}

/// With a slash after its name, a style sheet is served as a plain file. `?raw` would make it a
/// module that nothing imports, and each later edit would then reload the page.
async fn read(frame: &Frame, mut url: Url) -> Option<File> {
    let path = percent_encoding::percent_decode_str(url.path().strip_prefix(PREFIX)?);
    let path = path.decode_utf8_lossy().into_owned();
    url.set_path(&format!("{}/", url.path()));
    let text = served_source(frame, url).await?;
    // In place of a missing file comes the app's page.
    (!text.contains(CLIENT)).then_some(File { path, text })
}

async fn raw(frame: &Frame, mut url: Url) -> Option<String> {
    url.set_query(Some("import&raw"));
    let module = served_source(frame, url).await?;
    let literal = module.strip_prefix("export default ")?;
    let mut values = serde_json::Deserializer::from_str(literal).into_iter();
    values.next()?.ok()
}
