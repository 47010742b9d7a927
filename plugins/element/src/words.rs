//! Short forms of elements, numbers and files.

use tabwarden_sdk::inspect::Node;
use tabwarden_sdk::text::{clip, plain, quote};

pub const MAX_CLASSES: usize = 3;

/// As in `button#save.primary "Save" [ref=e3]`.
pub fn mention(node: &Node) -> String {
    match node.text.as_str() {
        "" => mention_briefly(node),
        text => format!(
            "{} {} [ref={}]",
            selector(node),
            quote(&clip(text, 40)),
            node.ref_
        ),
    }
}

/// For an ancestor, whose text is mostly that of other elements.
pub fn mention_briefly(node: &Node) -> String {
    format!("{} [ref={}]", selector(node), node.ref_)
}

fn selector(node: &Node) -> String {
    let id = (!node.id.is_empty()).then(|| format!("#{}", node.id));
    let classes = node
        .classes
        .iter()
        .take(MAX_CLASSES)
        .map(|class| format!(".{class}"));
    let parts: String = id.into_iter().chain(classes).collect();
    plain(&clip(&format!("{}{parts}", node.tag), 80))
}

pub fn number(value: f64) -> String {
    // Adding zero turns -0 into 0.
    ((value * 10.0).round() / 10.0 + 0.0).to_string()
}

/// A URL of the page's own `origin` as a path, and a dev server's path from the project's folder on.
pub fn short_file(file: &str, origin: &str) -> String {
    if file.starts_with("data:") {
        return "a data: URL".into();
    }
    let file = file.split(['?', '#']).next().unwrap_or_default();
    let short = match file
        .strip_prefix(origin)
        .and_then(|it| it.strip_prefix('/'))
    {
        Some(path) if file.contains("://") => path,
        _ => match file.split_once("://") {
            Some((_, rest)) => rest,
            None => {
                let folders = ["/node_modules/", "/src/"].into_iter();
                let start = folders.filter(|_| file.starts_with('/') || file.contains(":/"));
                let start = start.filter_map(|folder| file.rfind(folder)).next();
                start.map_or(file, |at| &file[at + 1..])
            }
        },
    };
    let index = if short.is_empty() || short.ends_with('/') {
        "(index)"
    } else {
        ""
    };
    plain(&clip(short, 200)) + index
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_named_as_in_the_project() {
        let short = |file| short_file(file, "http://localhost:30");
        assert_eq!(short("http://localhost:30/css/a.css?v=2"), "css/a.css");
        assert_eq!(short("http://localhost:30/"), "(index)");
        assert_eq!(short("http://localhost:3000/a.css"), "localhost:3000/a.css");
        assert_eq!(short("/home/me/src/shop/src/App.css"), "src/App.css");
        assert_eq!(short("web/src/App.scss"), "web/src/App.scss");
    }
}
