//! Reads the browser's account of the rules that match an element.

use std::sync::Arc;

use serde::Deserialize;

use super::cascade::{Declared, Level, Position, Rule};
use super::selector;

/// The answer to `CSS.getMatchedStylesForNode`, and each of its `inherited` entries.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Matched {
    inline_style: Option<Style>,
    attributes_style: Option<Style>,
    #[serde(rename = "matchedCSSRules")]
    matches: Vec<Match>,
    /// From the parent on.
    pub inherited: Vec<Matched>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Match {
    rule: CssRule,
    matching_selectors: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CssRule {
    style_sheet_id: Option<String>,
    selector_list: SelectorList,
    /// This and the lists below come innermost first.
    nesting_selectors: Vec<String>,
    media: Vec<Group>,
    supports: Vec<Group>,
    container_queries: Vec<Group>,
    scopes: Vec<Group>,
    /// Outermost first.
    layers: Vec<Group>,
    origin: String,
    style: Style,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SelectorList {
    selectors: Vec<Selector>,
    text: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Selector {
    text: String,
    range: Option<Range>,
    specificity: Option<Specificity>,
}

#[derive(Clone, Copy, Deserialize)]
struct Specificity {
    a: u32,
    b: u32,
    c: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Group {
    text: String,
    range: Option<Range>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Range {
    start_line: u32,
    start_column: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Style {
    /// Those in the source, with a range, and then the longhands that the browser made of them.
    css_properties: Vec<Property>,
    shorthand_entries: Vec<Property>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Property {
    name: String,
    value: String,
    important: bool,
    /// It is in a comment.
    disabled: bool,
    parsed_ok: Option<bool>,
    range: Option<Range>,
}

impl Matched {
    /// The declarations on the element itself.
    pub fn declarations(&self) -> Vec<Declared> {
        let mut all = Vec::new();
        if let Some(style) = &self.attributes_style {
            let rule = Rule {
                level: Level::Attribute,
                ..Rule::default()
            };
            style.add_to(&mut all, rule);
        }
        let (mut layer_rank, mut last_layer) = (0, String::new());
        for found in &self.matches {
            let layer = found.rule.layer_key();
            layer_rank += i32::from(layer != last_layer);
            last_layer = layer;
            let rule = Rule {
                layer_rank,
                ..self.describe(found)
            };
            found.rule.style.add_to(&mut all, rule);
        }
        if let Some(style) = &self.inline_style {
            let rule = Rule {
                is_inline: true,
                ..Rule::default()
            };
            style.add_to(&mut all, rule);
        }
        all
    }

    /// The container queries that hold for some rule.
    pub fn container_queries(&self) -> impl Iterator<Item = &str> {
        let queries = self
            .matches
            .iter()
            .flat_map(|it| &it.rule.container_queries);
        queries.map(|query| query.text.as_str())
    }

    fn describe(&self, found: &Match) -> Rule {
        let rule = &found.rule;
        // Declarations that follow a nested rule have no selector but that of the rule around them.
        let is_bare = rule.selector_list.selectors.is_empty();
        let parents =
            &rule.nesting_selectors[usize::from(is_bare).min(rule.nesting_selectors.len())..];
        let is_around = |other: &&Match| {
            other.rule.selector_list.text == rule.selector_list.text
                && other.rule.nesting_selectors == parents
        };
        let own = found.strongest_selector();
        let named = own.or_else(|| {
            let mut around = self.matches.iter().filter(is_around);
            around.find_map(Match::strongest_selector)
        });
        let written = named.map_or(&rule.selector_list.text, |it| &it.text);
        let selector = selector::resolve(written, parents);
        let range = match own {
            Some(own) => own.range,
            None => rule.style.css_properties.iter().find_map(|it| it.range),
        };
        let conditions = [
            ("media", &rule.media),
            ("container", &rule.container_queries),
            ("supports", &rule.supports),
            ("scope", &rule.scopes),
        ];
        let condition = conditions.into_iter().find_map(|(keyword, groups)| {
            let group = groups.iter().find(|group| group.text != "all")?;
            Some(format!("@{keyword} {}", group.text))
        });
        let names: Vec<_> = rule.layers.iter().map(|it| it.text.as_str()).collect();
        Rule {
            level: match rule.origin.as_str() {
                "user-agent" => Level::Browser,
                _ => Level::Author,
            },
            tree: selector::tree_of(&selector),
            layer: (!names.is_empty()).then(|| names.join(".")),
            specificity: (named.and_then(|it| it.specificity)).map(|it| (it.a, it.b, it.c)),
            scope: rule.scopes.iter().map(|it| it.text.as_str()).collect(),
            selector,
            condition: condition.unwrap_or_default(),
            sheet: rule.style_sheet_id.clone(),
            position: range.map(Range::position),
            path: (parents.iter().rev().chain([&rule.selector_list.text]))
                .cloned()
                .collect(),
            ..Rule::default()
        }
    }
}

impl Match {
    fn strongest_selector(&self) -> Option<&Selector> {
        let selectors = &self.rule.selector_list.selectors;
        (self.matching_selectors.iter().rev())
            .filter_map(|&index| selectors.get(index))
            .max_by_key(|selector| selector.specificity.map(|it| (it.a, it.b, it.c)))
    }
}

impl CssRule {
    /// Each layer with no name is one of its own.
    fn layer_key(&self) -> String {
        let key = |layer: &Group| match layer.text.as_str() {
            "" => format!("{:?}{:?}.", self.style_sheet_id, layer.range),
            name => format!("{name}."),
        };
        self.layers.iter().map(key).collect()
    }
}

impl Range {
    fn position(self) -> Position {
        (self.start_line, self.start_column)
    }
}

impl Style {
    fn add_to(&self, all: &mut Vec<Declared>, rule: Rule) {
        let rule = Arc::new(rule);
        let in_source = |property: &&Property| property.range.is_some();
        let mut properties: Vec<_> = self.css_properties.iter().filter(in_source).collect();
        if properties.is_empty() {
            // The longhands of a system font, or of a shorthand with a `var()`, have no values of their own.
            let shorthands = self.shorthand_entries.iter();
            properties.extend(shorthands.filter(|it| it.value.contains("var(")));
            let is_needed = properties.is_empty();
            let longhands = self.css_properties.iter();
            properties.extend(longhands.filter(|it| is_needed || !it.value.is_empty()));
        }
        for property in properties.into_iter().filter(|it| !it.disabled) {
            let mut declared = Declared::new(&rule, &property.name, &property.value, all.len());
            declared.is_important |= property.important;
            declared.is_valid = property.parsed_ok != Some(false);
            declared.position = property.range.map(Range::position);
            all.push(declared);
        }
    }
}
