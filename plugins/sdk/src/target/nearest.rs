//! What the caller may have meant, when nothing matches.

use super::Query;
use crate::page_read::{self, Node};
use crate::text::{self, clip, quote};
use crate::{Attributes, tree, unseen};

const MAX_SUGGESTIONS: usize = 5;

/// A score under this is no similarity at all.
const MIN_SIMILARITY: f64 = 0.25;

/// The rest of an error message: the nearest elements, or else where to look.
pub(super) fn suggest(query: &Query) -> String {
    let (role, words) = query.sought();
    let nodes = page_read::read(None, false)
        .map(|tree| tree.nodes)
        .unwrap_or_default();
    let lines: String = nearest(&nodes, role, words)
        .into_iter()
        .map(|at| line(&nodes, at))
        .collect();
    let partial = tree::partial_note(&nodes).map_or_else(String::new, |note| note + " ");
    if lines.is_empty() {
        partial + "Look at the page with browser_snapshot."
    } else {
        format!("{partial}The nearest are:{lines}")
    }
}

fn nearest(nodes: &[Node], role: Option<&str>, words: &str) -> Vec<usize> {
    let sought = normalize(words);
    let mut top: Vec<(f64, usize)> = Vec::new();
    for (at, node) in nodes.iter().enumerate() {
        let repeats_parent = node.role == "text" && at > 0 && label(nodes, at - 1) == node.name;
        let similarity = [
            label(nodes, at),
            node.attribute("placeholder").unwrap_or_default(),
        ]
        .map(|label| similarity(&sought, label));
        let bonus = if role == Some(&node.role) {
            MIN_SIMILARITY
        } else {
            0.0
        } + if node.ref_.is_some() { 0.1 } else { 0.0 };
        let score = similarity[0].max(similarity[1]) + bonus;
        if !repeats_parent
            && (score > MIN_SIMILARITY + 0.1 || node.ref_.is_some() || role == Some(&node.role))
        {
            top.insert(
                top.partition_point(|&(other, _)| other >= score),
                (score, at),
            );
            top.truncate(MAX_SUGGESTIONS);
        }
    }
    // Controls with no similarity are listed only when there is nothing better.
    let floor = top.first().map_or(0.0, |&(score, _)| score / 2.0);
    top.into_iter()
        .filter(|&(score, _)| score >= floor)
        .map(|(_, at)| at)
        .collect()
}

/// A node's name, or the text of a control that has none.
fn label(nodes: &[Node], at: usize) -> &str {
    &label_source(nodes, at).name
}

fn label_source(nodes: &[Node], at: usize) -> &Node {
    let node = &nodes[at];
    match nodes.get(at + 1) {
        Some(child) if node.name.is_empty() && node.ref_.is_some() && child.depth > node.depth => {
            child
        }
        _ => node,
    }
}

fn normalize(words: &str) -> String {
    let words = text::prefix(words, 60, |_| 1).to_lowercase();
    words
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

fn similarity(sought: &str, label: &str) -> f64 {
    let label = normalize(label);
    if sought.is_empty() || label.is_empty() {
        return 0.0;
    }
    let shared = sought
        .split(' ')
        .filter(|word| label.split(' ').any(|other| other == *word))
        .count();
    strsim::normalized_levenshtein(sought, &label)
        .max(0.8 * shared as f64 / sought.split(' ').count() as f64)
}

fn line(nodes: &[Node], at: usize) -> String {
    let reference = nodes[at]
        .ref_
        .as_ref()
        .map(|reference| format!(" [ref={reference}]"));
    format!(
        "\n- {} {}{}{}",
        nodes[at].role,
        quote(&clip(label(nodes, at), 80)),
        reference.unwrap_or_default(),
        unseen::suffix(label_source(nodes, at))
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::tree;

    #[test]
    fn a_misspelt_name_suggests_the_right_one_first() {
        let page =
            tree("link|Home|e1\nbutton|Cancel|e2\nbutton|Save changes|e3\ntext|Unrelated words");
        assert_eq!(nearest(&page.nodes, Some("button"), "Save chnages")[0], 2);
    }

    #[test]
    fn the_right_name_under_another_role_is_suggested() {
        let page = tree("button|Cancel|e1\nlink|Sign in|e2");
        assert_eq!(nearest(&page.nodes, Some("button"), "Sign in")[0], 1);
    }
}
