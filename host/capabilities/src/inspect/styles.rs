//! An element's computed styles, each with the declarations that compete for it.

use std::collections::{BTreeSet, HashSet};
use std::iter::once;
use std::ptr;

use tabwarden_access::{Access, Element, Error, Permit, Result, cap};
use tabwarden_text::clip;

use super::cascade::{Declared, Level, Rule};
use super::node::Node;
use super::resolve::{Cascade, Group, Property};
use super::sheets::Sheets;
use super::source::{Source, Sources};
use super::{conditional, selector};
use crate::bindings::wit::inspect::{self as wit, Origin, Outcome};
use crate::page_source::redact::{Redactor, has_label};

const MAX_NAMES: usize = 100;
const MAX_STYLES: usize = 300;
const MAX_LOSERS: usize = 8;
/// Of a shorthand such as `font`, more parts than this that the page leaves alone are not listed.
const MAX_UNCONTESTED_PARTS: usize = 4;
const MAX_CHARS: usize = 1000;

/// The rules of which nothing may be told.
#[derive(Default)]
struct Withheld {
    sheets: HashSet<String>,
    /// That a rule such as `[value^="a"]` matches would tell a part of a value that is left out.
    attributes: HashSet<String>,
}

struct Report<'a> {
    element: &'a Element,
    cascade: &'a Cascade,
    withheld: Withheld,
    redactor: Redactor,
    sources: Sources<'a>,
}

pub async fn styles(
    access: &Access,
    permit: &Permit<cap::Inspect>,
    element: &Element,
    names: &[String],
) -> Result<Vec<wit::Style>> {
    if names.len() > MAX_NAMES {
        return Err(Error::Invalid(format!(
            "Ask for at most {MAX_NAMES} properties at a time."
        )));
    }
    let sheets = Sheets::open(permit, &element.frame).await?;
    let cascade = read(&sheets, element, names).await?;
    if let Some(unknown) = names.iter().find(|it| cascade.longhands(it).is_empty()) {
        return Err(Error::Invalid(format!(
            "{:?} is not a CSS property. Give names such as color, margin or --brand.",
            clip(unknown, 60)
        )));
    }
    let mut report = Report {
        element,
        cascade: &cascade,
        withheld: Withheld::find(&sheets, element, &cascade).await?,
        redactor: Redactor::of(access, &element.frame).await?,
        sources: Sources::new(&sheets),
    };
    let mut styles = Vec::new();
    for name in names {
        let groups = cascade.groups(cascade.longhands(name));
        for group in &groups {
            let whole = (groups.len() == 1).then_some(name.as_str());
            styles.extend(report.styles_of(group, whole).await?);
        }
    }
    if names.is_empty() {
        styles = report.authored().await?;
    }
    Ok(styles)
}

async fn read(sheets: &Sheets<'_>, element: &Element, names: &[String]) -> Result<Cascade> {
    let matched = sheets.matched(element).await?;
    let levels = once(&matched).chain(&matched.inherited);
    let mut levels: Vec<_> = levels.map(|level| level.declarations()).collect();
    levels[0].extend(conditional::declarations(sheets, element, &matched).await?);
    let declared = levels.iter().flatten().map(|declared| &declared.name);
    let wanted: BTreeSet<_> = names.iter().chain(declared).collect();
    let facts: Vec<Property> = element.call("propertyFacts", (element.id, wanted)).await?;
    let properties = facts.into_iter().map(|it| (it.name.clone(), it)).collect();
    Ok(Cascade { levels, properties })
}

impl Withheld {
    async fn find(sheets: &Sheets<'_>, element: &Element, cascade: &Cascade) -> Result<Self> {
        let (mut ids, mut compared) = (BTreeSet::new(), BTreeSet::new());
        for rule in cascade.levels.iter().flatten().map(|it| &it.rule) {
            if rule.level == Level::Author {
                ids.extend(&rule.sheet);
                compared.extend(selector::compared_attributes(&rule.selector));
            }
        }
        let mut withheld = Self::default();
        for id in ids {
            match sheets.find(|header| header.style_sheet_id == *id) {
                Some(header) if sheets.is_shown(&header).await => {}
                _ => _ = withheld.sheets.insert(id.clone()),
            }
        }
        if !compared.is_empty() {
            let values: Vec<Vec<String>> = element.call("attributeValues", (&compared,)).await?;
            for (name, values) in compared.into_iter().zip(values) {
                if values.iter().any(|value| has_label(value)) {
                    withheld.attributes.insert(name);
                }
            }
        }
        Ok(withheld)
    }

    fn holds(&self, rule: &Rule) -> bool {
        let mut compared = selector::compared_attributes(&rule.selector);
        let is_of_site = (rule.sheet.as_ref()).is_some_and(|id| self.sheets.contains(id));
        rule.level == Level::Author
            && (is_of_site || compared.any(|name| self.attributes.contains(&name)))
    }
}

impl Report<'_> {
    /// What the page's own styles set on the element, or try to.
    async fn authored(&mut self) -> Result<Vec<wit::Style>> {
        let cascade = self.cascade;
        let mut authored: Vec<_> = cascade.levels[0].iter().collect();
        authored.retain(|declared| self.is_shown(declared));
        let (mut styles, mut seen) = (Vec::new(), HashSet::new());
        // Custom properties come last, since a framework may set hundreds.
        authored.sort_by_key(|declared| declared.name.starts_with("--"));
        for declared in authored {
            if styles.len() >= MAX_STYLES {
                break;
            }
            let (name, longhands) = (&declared.name, cascade.longhands(&declared.name));
            if name == "all" || longhands.is_empty() && !declared.is_valid {
                let outcome = declared.outcome(Some(declared));
                styles.push(wit::Style {
                    name: self.text(name),
                    value: Some(String::new()),
                    declarations: vec![self.declaration(declared, outcome).await],
                    omitted: 0,
                    inherited: None,
                    animation: None,
                });
                continue;
            }
            for group in cascade.groups(longhands) {
                // It has its turn with the declaration that wins it, if that one is listed.
                let is_others = |it: &Declared| !ptr::eq(it, declared) && self.is_authored(it);
                if !group.winner.is_some_and(is_others) && seen.insert(group.longhands[0]) {
                    let whole = (group.longhands.len() == longhands.len()).then_some(name.as_str());
                    styles.extend(self.styles_of(&group, whole).await?);
                }
            }
        }
        Ok(styles)
    }

    fn is_authored(&self, declared: &Declared) -> bool {
        self.is_shown(declared) && declared.name != "all"
    }

    /// Whether it is the page's own, and not withheld.
    fn is_shown(&self, declared: &Declared) -> bool {
        declared.rule.level != Level::Browser && !self.withheld.holds(&declared.rule)
    }

    /// One style, or one for each longhand where no name stands for just these. `whole` is a name that does.
    async fn styles_of(
        &mut self,
        group: &Group<'_>,
        whole: Option<&str>,
    ) -> Result<Vec<wit::Style>> {
        let setter = group.setter().filter(|it| self.is_authored(it));
        let written = setter.map(|it| it.name.as_str());
        if let Some(name) = whole.or(written.filter(|_| group.longhands.len() > 1)) {
            return Ok(vec![self.style(name, group).await?]);
        }
        let (cascade, mut styles) = (self.cascade, Vec::new());
        for &longhand in &group.longhands {
            let contenders = cascade.contenders(&[longhand]);
            let is_contested = contenders.iter().any(|it| self.is_authored(it));
            if is_contested || group.longhands.len() <= MAX_UNCONTESTED_PARTS {
                styles.push(self.style(longhand, &cascade.resolve(longhand)).await?);
            }
        }
        Ok(styles)
    }

    async fn style(&mut self, name: &str, group: &Group<'_>) -> Result<wit::Style> {
        let cascade = self.cascade;
        let is_winner = |it: &Declared| group.winner.is_some_and(|winner| ptr::eq(it, winner));
        let mut contenders = cascade.contenders(&group.longhands);
        contenders.retain(|it| is_winner(it) || self.is_shown(it));
        contenders.sort_by_key(|it| !is_winner(it));
        let listed = contenders
            .len()
            .min(MAX_LOSERS + usize::from(group.winner.is_some()));
        let mut declarations = Vec::new();
        for declared in &contenders[..listed] {
            let outcome = declared.outcome(group.winner);
            declarations.push(self.declaration(declared, outcome).await);
        }
        let mut inherited = None;
        if let Some((index, declared)) = group.inherited {
            let selector = match declared.rule.is_inline {
                true => "[style]",
                false => &declared.rule.selector,
            };
            let (element, total) = (self.element, cascade.levels.len() - 1);
            let arguments = (element.id, index, total, selector);
            let ancestor: Option<Node> = element.call("styleAncestor", arguments).await?;
            let declaration = self.declaration(declared, Outcome::Wins).await;
            let ancestor = ancestor.map(|node| node.in_frame(&element.frame, &self.redactor));
            inherited = ancestor.map(|node| (node, declaration));
        }
        let has_withheld_variable = (cascade.levels.iter().flatten())
            .any(|it| it.name.starts_with("--") && self.withheld.holds(&it.rule));
        let is_withheld = (cascade.groups(cascade.longhands(name)).iter())
            .filter_map(Group::setter)
            .any(|it| {
                self.withheld.holds(&it.rule)
                    || (has_withheld_variable && it.value.to_ascii_lowercase().contains("var("))
            });
        let facts = |name: &str| cascade.properties.get(name);
        let animation = (group.longhands.iter()).find_map(|it| facts(it)?.animation.as_deref());
        let is_important = group.winner.is_some_and(|winner| winner.is_important);
        Ok(wit::Style {
            name: self.text(name),
            value: (facts(name).filter(|_| !is_withheld)).map(|it| self.text(&it.value)),
            declarations,
            omitted: (contenders.len() - listed) as u32,
            inherited,
            animation: animation
                .filter(|&name| !is_withheld && (!is_important || name == "transition"))
                .map(|name| self.text(name)),
        })
    }

    async fn declaration(&mut self, declared: &Declared, outcome: Outcome) -> wit::Declaration {
        let (blank, is_withheld) = (Rule::default(), self.withheld.holds(&declared.rule));
        let (rule, name, value, source) = match is_withheld {
            true => (&blank, "", "", Source::of(Origin::Withheld)),
            false => {
                let source = self.sources.find(declared).await;
                (&*declared.rule, &*declared.name, &*declared.value, source)
            }
        };
        wit::Declaration {
            name: self.text(name),
            value: self.text(value),
            important: declared.is_important && !is_withheld,
            selector: self.text(&rule.selector),
            specificity: rule.specificity,
            layer: rule.layer.as_deref().map(|layer| self.text(layer)),
            condition: self.text(&rule.condition),
            origin: source.origin,
            file: self.text(&source.file),
            line: source.line,
            column: source.column,
            own_line: source.own_line,
            outcome,
        }
    }

    fn text(&self, text: &str) -> String {
        clip(&self.redactor.text(text), MAX_CHARS)
    }
}
