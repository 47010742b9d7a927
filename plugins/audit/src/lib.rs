//! Tabwarden's tool for performance, layout and accessibility.

mod accessibility;
mod code;
mod documents;
mod layout;
mod naming;
mod performance;
mod report;
mod rules;

use tabwarden_sdk::{Result, args, budget, tool};

#[args]
enum What {
    Performance,
    Layout,
    Accessibility,
}

#[args]
struct Arguments {
    what: What,
}

/// Find the page's faults, worst first: performance so far (LCP, CLS, INP, long tasks), layout (overflow, overlap, cut text) or accessibility.
#[tool(needs = [PinnedScript], may_use = [Inspect])]
fn browser_audit(args: Arguments) -> Result<String> {
    let report = match args.what {
        What::Performance => performance::audit()?,
        What::Layout => layout::audit()?,
        What::Accessibility => accessibility::audit()?,
    };
    Ok(report.render(budget::available(None)))
}

tabwarden_sdk::export!(browser_audit);
