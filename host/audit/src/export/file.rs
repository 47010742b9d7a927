//! The test's lines, and the file around them.

use std::collections::BTreeSet;

use tabwarden_text::line;

use super::Export;
use super::source::literal;

const HELPERS: &str = include_str!("helpers.js.in");
const MAX_WARNING_CHARS: usize = 400;

/// What a helper needs from Node.js.
const IMPORTS: [(&str, &str); 3] = [
    ("oneTimeCode(", "import { createHmac } from 'node:crypto';"),
    ("serveFolder(", "import fs from 'node:fs';"),
    ("serveFolder(", "import path from 'node:path';"),
];

#[derive(Default)]
pub(super) struct File {
    pub lines: Vec<String>,
    /// The environment variables that it reads.
    pub variables: BTreeSet<String>,
    /// How much longer than usual it may take.
    pub extra_seconds: i64,
    warnings: Vec<String>,
}

impl File {
    /// Says what the test leaves out, in a comment and to whoever exports it.
    pub fn warn(&mut self, sentence: &str) {
        let sentence = line(sentence, MAX_WARNING_CHARS) + ".";
        let comment = format!("// {sentence}");
        if self.lines.last() != Some(&comment) {
            self.lines.push(comment);
        }
        if !self.warnings.contains(&sentence) {
            self.warnings.push(sentence);
        }
    }

    /// `options` are those for `test.use`.
    pub fn finish(mut self, session: &str, options: &[String]) -> Export {
        if (self.lines.iter()).any(|line| line.starts_with("await (await chooser)")) {
            self.lines.insert(0, "let chooser;".into());
        }
        if self.extra_seconds > 0 {
            let line = format!(
                "test.setTimeout(test.info().timeout + {}_000);",
                self.extra_seconds
            );
            self.lines.insert(0, line);
        }
        let body: String = self
            .lines
            .iter()
            .map(|line| format!("  {line}\n"))
            .collect();
        let imports = IMPORTS.iter().filter(|(call, _)| body.contains(call));
        let mut source: String = imports.map(|(_, import)| format!("{import}\n")).collect();
        source += "import { test, expect } from '@playwright/test';\n\n";
        if !options.is_empty() {
            source += &format!("test.use({{\n  {},\n}});\n\n", options.join(",\n  "));
        }
        if !self.variables.is_empty() {
            let names: Vec<_> = self.variables.iter().map(|name| literal(name)).collect();
            source += &format!(
                "// Reads these environment variables: {}\n",
                names.join(", ")
            );
        }
        let title = literal(&format!("session {session}"));
        source += &format!("test({title}, async ({{ page }}) => {{\n{body}}});\n");
        for helper in HELPERS.split("\n\n") {
            let name = helper
                .split_once("function ")
                .and_then(|(_, rest)| rest.split_inclusive('(').next());
            if name.is_some_and(|name| body.contains(name)) {
                source += &format!("\n{}\n", helper.trim_end());
            }
        }
        Export {
            source,
            warnings: self.warnings,
        }
    }
}
