//! Dismisses a cookie banner after each page load.

use regex_lite::Regex;
use tabwarden_sdk::target::{self, Query};
use tabwarden_sdk::text::{fold, quote};
use tabwarden_sdk::{Attributes, Result, hook, host, input, page_read, pinned, script, tree, wait};

/// The labels of controls that reject, close and accept, in the order of preference.
const LABELS: [&str; 3] = [
    "reject|declin|deny|refus|disagree|no,? thanks|(not|n't) (accept|agree|allow|consent)|lehn|\
     verweiger|verbiet|rechaz|deneg|descart|rifiut|recus|rejeit|proíb|weiger|afwijz|odrzu|odmaw|\
     zablok|avvis|avböj|neka|(without|sans|sin|senza|sem|ohne|nicht|niet) (ac|ak|agree|zu|einw)|\
     (only|nur|s[oó]lo|apenas|alleen|tylko|endast) .*(ne[cz]|n[oö]|es+en|requi|erford|niezb)|\
     (necess|nécess|essenti|required|necesar).* (only|uniquement|seulement)",
    "^(close|schließen|fermer|cerrar|chiudi|fechar|sluiten|zamknij|stäng|[×✕x]$)",
    "(^|: )(i |ich |j'|alles? |tout |yes, |that's )?(accept|agree|allow|ok(ay)?\\b|got it|dismiss|\
     understand|akzept|zustimm|einverst|verstand|acept|accett|aceit|akkoord|z?a?akcept|godkänn)",
];
/// A banner's text or names have both, which a bakery's invoice does not.
const TOPICS: [&str; 2] = [
    "cookie|ciastecz|kakor|orejime",
    "\\b(us(e[sd]?|ing|a|an|amos|iamo)|(web)?sit[eiy]\\w*|settings|preferences)\\b|consen|priva|\
     experience|analy|pers[oö]o?n|verwend|nutz|zustimm|utili[sz]|gebruik|toestem|używa|zgod|använd",
];
const NAMED: &str = "[id*=cookie i], [class*=cookie i], [class*=orejime]";
const MAX_BANNER_BYTES: usize = 4000;

/// Clicks the button of a cookie banner that rejects, or else one that closes or accepts.
#[hook(after_load, needs = [PageRead, PinnedScript, Input])]
fn dismiss_banner() -> Result<Option<String>> {
    let regex = |pattern| Regex::new(pattern).expect("the patterns are valid");
    let (labels, topics) = (LABELS.map(regex), TOPICS.map(regex));
    let never_accepts = host::settings().attribute("accept") == Some("false");
    let nodes = tree::read(None, false)?.nodes;
    let (ends, mut controls) = (tree::ends(&nodes), Vec::new());
    for (at, node) in nodes.iter().enumerate().filter(|(_, it)| is_button(it)) {
        let rank = labels.iter().position(|it| it.is_match(&fold(&node.name)));
        controls.extend(rank.zip(node.ref_.as_deref()).map(|it| (it, at)));
    }
    // Each run of a script is a line in the result, so most pages should get none.
    let named = || page_read::find(&page_read::Locator::Css(NAMED.into()), None, 1);
    let is_topic = |node: &page_read::Node| topics[0].is_match(&fold(&node.name));
    if controls.is_empty() || !nodes.iter().any(is_topic) && named()?.total == 0 {
        return Ok(None);
    }
    controls.sort_by_key(|((rank, _), _)| *rank);
    for ((rank, control), at) in controls {
        let frame = (0..at).rfind(|&it| nodes[it].role == "iframe" && ends[it] > at);
        let frame = frame.map(|it| page_read::pin(nodes[it].key)).transpose()?;
        let (mut around, elements) = (pinned::Script::new(script!("page/banner.js")), [control]);
        (around.frame, around.elements) = (frame.as_deref(), &elements);
        let text = fold(&around.run::<String>(())?.value);
        if text.len() > MAX_BANNER_BYTES || !topics.iter().all(|it| it.is_match(&text)) {
            continue;
        } else if rank == 2 && never_accepts {
            return Ok(Some("Left a cookie banner that only accepts.".into()));
        }
        let (target, at) = (control.into(), None);
        let (spot, keys) = (input::Spot { target, at }, input::Modifiers::empty());
        let click = |_: &_| Ok(input::click(&spot, input::Button::Left, 1, keys)?);
        let deadline = wait::Deadline::after(Some(1000));
        let (button, ()) = target::act(&Query::selector(control)?, deadline, click)?;
        let name = quote(&button.name);
        return Ok(Some(format!("Clicked {name} on a cookie banner.")));
    }
    Ok(None)
}

/// A link to another page, such as "How to refuse cookies", is none.
fn is_button(node: &page_read::Node) -> bool {
    let stays = |url: &str| url.is_empty() || url.starts_with('#') || url.starts_with("javascript");
    let clicks = matches!(&*node.role, "button" | "link") || node.has("clickable");
    clicks && node.in_view && node.name.len() < 60 && node.attribute("url").is_none_or(stays)
}

tabwarden_sdk::export!(hooks = [dismiss_banner]);
