//! Works out where each of an element's properties gets its value.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ptr;

use serde::Deserialize;

use super::cascade::{Declared, Level};

/// What `propertyFacts` in the page script returns for each name.
#[derive(Deserialize)]
pub struct Property {
    pub name: String,
    pub longhands: Vec<String>,
    pub value: String,
    pub inherits: bool,
    pub animation: Option<String>,
}

pub struct Cascade {
    /// Those on the element, and then on each of its ancestors.
    pub levels: Vec<Vec<Declared>>,
    pub properties: HashMap<String, Property>,
}

/// Longhands that get their values from one declaration, or are all left to the browser.
pub struct Group<'a> {
    pub longhands: Vec<&'a str>,
    pub winner: Option<&'a Declared>,
    /// With its place among the ancestors, from the parent on.
    pub inherited: Option<(usize, &'a Declared)>,
}

impl Cascade {
    pub fn longhands(&self, name: &str) -> &[String] {
        self.properties.get(name).map_or(&[], |it| &it.longhands)
    }

    pub fn groups<'a>(&'a self, longhands: impl IntoIterator<Item = &'a String>) -> Vec<Group<'a>> {
        let mut groups: Vec<Group<'a>> = Vec::new();
        for longhand in longhands {
            let own = self.resolve(longhand);
            let address = |group: &Group<'a>| {
                [group.winner, group.inherited.map(|it| it.1)].map(|it| it.map(ptr::from_ref))
            };
            let is_like = |it: &Group<'a>| {
                address(it) == address(&own) || it.is_default() && own.is_default()
            };
            match groups.iter_mut().find(|it| is_like(it)) {
                Some(group) if group.longhands.contains(&longhand.as_str()) => {}
                Some(group) => {
                    group.longhands.push(longhand);
                    group.winner = group.winner.or(own.winner);
                }
                None => groups.push(own),
            }
        }
        groups
    }

    /// Every declaration on the element for one of these longhands, strongest first.
    pub fn contenders(&self, longhands: &[&str]) -> Vec<&Declared> {
        let sets = |it: &&Declared| longhands.iter().any(|longhand| self.sets(it, longhand));
        let mut found: Vec<_> = self.levels[0].iter().filter(sets).collect();
        found.sort_by_key(|declared| Reverse(declared.strength()));
        found
    }

    fn sets(&self, declared: &Declared, longhand: &str) -> bool {
        match declared.name.as_str() {
            "all" => {
                !longhand.starts_with("--") && !matches!(longhand, "direction" | "unicode-bidi")
            }
            name => self.longhands(name).iter().any(|it| it == longhand),
        }
    }

    pub fn resolve<'a>(&'a self, longhand: &'a str) -> Group<'a> {
        let inherits = self.properties.get(longhand).is_some_and(|it| it.inherits);
        let winner_in = |level: &'a Vec<Declared>| {
            (level.iter())
                .filter(|it| it.applies() && self.sets(it, longhand))
                .max_by_key(|it| it.strength())
        };
        let defers = |winner: Option<&Declared>| match winner {
            Some(it) if it.value.eq_ignore_ascii_case("inherit") => true,
            Some(it) => inherits && it.value.eq_ignore_ascii_case("unset"),
            None => inherits,
        };
        let winner = winner_in(&self.levels[0]);
        let mut ancestors = self.levels[1..].iter().map(winner_in).enumerate();
        let setter = defers(winner).then(|| ancestors.find(|(_, it)| !defers(*it)));
        Group {
            longhands: vec![longhand],
            winner,
            inherited: setter.flatten().and_then(|(index, it)| Some((index, it?))),
        }
    }
}

impl<'a> Group<'a> {
    pub fn is_default(&self) -> bool {
        self.inherited.is_none() && (self.winner).is_none_or(|it| it.rule.level == Level::Browser)
    }

    /// The declaration whose value counts.
    pub fn setter(&self) -> Option<&'a Declared> {
        self.inherited.map(|it| it.1).or(self.winner)
    }
}
