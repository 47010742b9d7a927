//! Judges input once it has been aimed, and is the only way for a secret to enter a page.

use parking_lot::Mutex;
use secrecy::SecretString;
use serde::Deserialize;
use serde_json::{Value, json};
use tabwarden_audit::Action;
use tabwarden_browser::{Dialog, Frame, Result, Sealed, Tab, View, origin_of, seal, unseal};
use tabwarden_policy::{Capability, Gesture, Subject, Verdict, cap, quoted_value};

use super::authorized::Input;
use super::target::{AimedAt, InputTarget};
use crate::access::Access;
use crate::permit::Permit;
use crate::private::{Step, can_write, value_of};

const MAX_KEY_CHARS: usize = 100;

/// Judges one piece of input, once it has been aimed.
pub struct Gate {
    permit: Permit<cap::Input>,
    /// Guards what the caller has supplied for this input.
    supplied: Mutex<Supplied>,
}

#[derive(Default)]
struct Supplied {
    /// As the caller wrote it. The audit log's copy has no password, and is not repeated when the
    /// focus moves.
    text: String,
    /// The origins that a person has let it go to.
    approved: Vec<String>,
    /// How many of its tabs and line ends have been typed.
    typed_parts: usize,
}

impl Gate {
    /// The browser looks at an element before the gate does, so a tool with no input at all stops here.
    pub fn new(access: &Access) -> Result<Self> {
        access.check(
            access.tool.grant.require(Capability::Input),
            &access.session.site(),
        )?;
        Ok(Self {
            permit: Permit::new(access),
            supplied: Mutex::default(),
        })
    }

    pub fn permit(&self) -> &Permit<cap::Input> {
        &self.permit
    }

    /// The CSS of the policy's `[[elements]]`, which the page script tests.
    pub fn selectors(&self) -> Vec<String> {
        self.permit.access.call.idle.policy.element_selectors()
    }

    /// `facts` are from `receiverFor` in the page script, and `id` is that of its element.
    pub fn target(&self, frame: &Frame, facts: &Sealed, id: Option<u32>) -> Result<InputTarget> {
        let facts = unseal(facts).0;
        let own_url = facts["url"].as_str().filter(|url| !url.is_empty());
        Ok(InputTarget {
            gesture: Gesture::deserialize(&facts["gesture"]).unwrap_or(Gesture::Click),
            is_password: facts["password"] == true,
            url: own_url.map_or_else(|| frame.site(), |url| Ok(url.into()))?,
            own_url: own_url.unwrap_or_default().into(),
            element: AimedAt(id.map(|id| (frame.document(), id))),
            subject: Subject::from_inspection(facts)
                .with_masked_context(|text| self.permit.access.mask(text)),
        })
    }

    /// A dialog of a withheld site can be got rid of, or it would hold the agent captive. A plugin
    /// that is kept to other origins cannot do that.
    pub fn dialog(&self, dialog: &Dialog, accept: bool) -> InputTarget {
        let (site, message) = self.permit.access.session.dialog_facts(dialog);
        let only_closes = !accept || matches!(dialog.kind(), "alert" | "beforeunload");
        let is_own = self.permit.access.tool.grant.origin(site).is_ok();
        let (url, message) = if only_closes && is_own && !self.permit.shows(site) {
            ("", "")
        } else {
            (site, message)
        };
        let subject = Subject::Dialog {
            kind: dialog.kind().into(),
            message: message.into(),
            accept,
        };
        InputTarget {
            gesture: Gesture::Click,
            is_password: false,
            url: url.into(),
            own_url: url.into(),
            element: AimedAt::default(),
            subject,
        }
    }

    /// Judges every part of an action, such as both ends of a drag, before it records any.
    pub async fn authorize(
        &self,
        tab: &Tab,
        step: &str,
        parts: Vec<(&InputTarget, Action)>,
    ) -> Result<Input> {
        let (access, call) = (&self.permit.access, &self.permit.access.call);
        let link = access.session.input_link(tab)?;
        let (mut judged, mut decisions) = (Vec::new(), Vec::new());
        let (mut words, exposure) = (Vec::new(), &call.idle.traffic.exposure);
        let (mut origins, mut asked) = (Vec::new(), Vec::new());
        let is_answer = parts
            .iter()
            .any(|(_, action)| matches!(action, Action::Dialog { .. }));
        let is_link = parts.iter().all(|(to, _)| to.subject.is_link());
        for (to, action) in parts {
            self.permit.admit(&to.url)?;
            let mut described = to.subject.describe_in_context(to.gesture);
            described.extend(manner_of(&action, access).map(|line| format!("\n{line}")));
            let mut verdict =
                (access.tool.grant.input(&to.url, to.gesture, &to.subject)).about(&described);
            words.push(described);
            let origin = origin_of(&to.url);
            let value = value_of(&action, &self.supplied.lock().text, |text| {
                access.mask(text)
            });
            let is_carried = action == Action::Drop && origins.first() != Some(&origin);
            let is_supplied = value.is_some() || can_write(&action) || is_carried;
            if is_supplied && !self.supplied.lock().approved.contains(&origin) {
                let leak = call.leak_to(&to.url);
                match leak {
                    Some(_) => asked.push(origin.clone()),
                    None => exposure.supplied.add_all(&call.shown),
                }
                let shown: Vec<_> = words.iter().cloned().chain(value).collect();
                verdict = access.with_leak(verdict, leak, &shown.join("\n"));
            }
            origins.push(origin);
            if let Verdict::Refuse(refusal) = verdict {
                return Err(call.deny(refusal, to.audited(action)).into());
            }
            judged.push((verdict, (to, action)));
        }
        let (verdicts, parts): (Vec<_>, Vec<_>) = judged.into_iter().unzip();
        let mut guarded = None;
        if self.has_guards() {
            let typed = self.supplied.lock().next_part();
            for (to, action) in &parts {
                to.put_to_guards(access, tab, action, &typed).await?;
            }
            let targets = parts.iter().map(|(to, _)| (*to).clone());
            guarded = Some((tab.clone(), targets.collect()));
        }
        for (verdict, (to, action)) in verdicts.into_iter().zip(&parts) {
            match call.resolve(verdict).await {
                Ok(decision) => decisions.push(decision),
                Err(refusal) => return Err(call.deny(refusal, to.audited(action.clone())).into()),
            }
        }
        for (decision, (to, action)) in decisions.iter().zip(parts) {
            call.conclude(Ok(decision.clone()), to.audited(action))?;
        }
        self.supplied.lock().approved.extend(asked);
        *exposure.last_step.lock() = if is_link { Step::Link } else { Step::Other };
        let was_asked = decisions.iter().any(|decision| decision.approved);
        let held = &call.idle.traffic.held;
        // A dialog's answer finishes what the input before it began.
        if is_answer {
            words.insert(0, held.last_action());
        }
        held.begin_action(words.join("\n"), was_asked);
        let mut steps = call.steps.lock();
        steps.begin(access.mask(step));
        steps.has_acted = true;
        tab.begin_action();
        Ok(Input {
            access: access.clone(),
            link,
            origins,
            guarded,
            decisions: Some(decisions),
            is_sent: false,
        })
    }

    /// The text with its `{{secret:NAME}}` filled in, if each may go to the target. Text comes
    /// through here before its input is authorized.
    pub fn reveal(&self, text: &str, to: &InputTarget) -> Result<SecretString> {
        text.clone_into(&mut self.supplied.lock().text);
        let access = &self.permit.access;
        Ok(access.check(access.reveal(text, &to.own_url, to.is_password), &to.url)?)
    }

    /// What was copied or is being dragged, if it may go to the target, and the names of the secrets
    /// that it holds a part of.
    pub fn release(&self, carried: &Sealed, to: &InputTarget) -> Result<(Value, Vec<String>)> {
        let ((value, sites), access) = (unseal(carried), &self.permit.access);
        sites.iter().try_for_each(|site| self.permit.admit(site))?;
        let names = (access.call.idle.secrets).check_carried(value, &to.own_url, to.is_password);
        let names = access.check(names, &to.url)?;
        for name in &names {
            access.check(access.tool.grant.secret(name), &to.url)?;
        }
        Ok((value.clone(), names))
    }

    /// The same for what was copied, as the page script's `Clip`. Its other flavours are checked
    /// too, and left out if a secret is involved, since markup could split or encode one.
    pub fn release_clip(&self, copied: &Sealed, to: &InputTarget) -> Result<(Value, Vec<String>)> {
        let (copied, mut names) = self.release(copied, to)?;
        if copied.is_null() {
            return Ok((copied, Vec::new()));
        }
        let mut clip = json!({ "text": copied["text"] });
        let mut is_masked = false;
        for flavour in copied["flavours"].as_object().into_iter().flatten() {
            let text = flavour.1.as_str().unwrap_or_default();
            names.extend(self.release(&seal(json!({ "text": text })), to)?.1);
            is_masked |= self.permit.access.mask(text) != text;
        }
        for part in ["flavours", "images"] {
            if names.is_empty() && !is_masked && copied[part].is_object() {
                clip[part] = copied[part].clone();
            }
        }
        Ok((clip, names))
    }

    /// Whether a plugin's hook judges input.
    pub fn has_guards(&self) -> bool {
        let runner = self.permit.access.call.idle.hook_runner();
        runner.is_some_and(|it| it.guards_actions())
    }

    /// Notes how many tabs and line ends of the text have been typed, after which the focus may be elsewhere.
    pub fn set_typed_parts(&self, count: usize) {
        self.supplied.lock().typed_parts = count;
    }

    /// Keeps a password that the caller spelled out from coming back in results.
    pub fn learn_password(&self, password: &str) {
        self.permit.access.session.masker().learn(password);
    }
}

impl Supplied {
    /// What is typed next, up to and with a tab or a line end.
    fn next_part(&self) -> String {
        let mut parts = self.text.split_inclusive(char::is_control);
        parts.nth(self.typed_parts).unwrap_or_default().into()
    }
}

/// Which key it is, or how a click differs from a plain one, as a line for a person.
fn manner_of(action: &Action, access: &Access) -> Option<String> {
    match action {
        Action::Press { key } if !matches!(&**key, "Enter" | "Space") => {
            let key = quoted_value(&access.mask(key), MAX_KEY_CHARS);
            Some(format!("Key: {key}"))
        }
        Action::Paste { text: None } => Some("Paste: what was last copied".into()),
        Action::Click {
            button,
            count,
            modifiers,
        } => {
            let button = (button != "left").then(|| format!("{button} button"));
            let count = (*count > 1).then(|| format!("{count} times"));
            let held = (!modifiers.is_empty()).then(|| format!("with {}", modifiers.join("+")));
            let ways: Vec<_> = [button, count, held].into_iter().flatten().collect();
            (!ways.is_empty()).then(|| format!("Click: {}", ways.join(", ")))
        }
        _ => None,
    }
}
