//! The way to routes. A route outlasts its call, so it is judged twice: when it is added, by what it
//! says, and by its [`RouteGuard`] at each request, when the sites and the kind of request are known.

mod guard;

use std::sync::Arc;

use tabwarden_audit::{Action, AuditSubject};
use tabwarden_browser::routes::Routes;
pub use tabwarden_browser::routes::{Answer, Entry, Mock, Rule};
use tabwarden_browser::{Result, origin_of};
use tabwarden_policy::{Capability, Leak, Refusal, Verdict, cap, quoted_value};

use self::guard::{Reviewed, RouteGuard};
use crate::access::{Access, Intent, Reach};
use crate::permit::Permit;

const MAX_QUESTION_CHARS: usize = 2000;

pub async fn add(access: &Access, rule: Rule) -> Result<Arc<Entry>> {
    let (call, grant) = (&access.call, &access.tool.grant);
    let routes = access.session.subscriber::<Routes>();
    let page = access.session.site();
    let site = rule.pattern.origin().unwrap_or(&page).to_owned();
    // First, so that nobody is asked about what cannot be.
    access.inert::<cap::Route>(&site)?;
    access.check(require_reach(access, &rule), &site)?;
    let id = routes.next_id()?;
    // A session that holds only routes is not empty.
    access.session.mark_used();

    let (question, mock) = (question(access, &rule), rule.mock());
    if mock.is_some_and(Mock::changes_storage) {
        let general = access.with_general_grant(&access.tool.call.tool);
        general.inert::<cap::Storage>(&site)?;
    }
    let risk = mock.and_then(Mock::script_risk);
    let for_script = grant.decide(Capability::PageEval, &site, &question);
    let mut verdicts = vec![grant.decide(Capability::Route, &site, &question)];
    // A forced mock of plain data may answer a document too, where that troubles nobody.
    let runs_script = risk.is_some() || (mock.is_some() && matches!(for_script, Verdict::Allow(_)));
    if let (Some(risk), Verdict::Refuse(_)) = (risk, &for_script) {
        routes.explain(format!(
            "A mock with {risk} takes page-eval, as a script does."
        ));
    }
    if runs_script {
        verdicts.insert(0, for_script);
    }

    let recipients = recipients(&rule, &site, &page);
    let leak = leak(access, &recipients, runs_script);
    let reviewed = match &leak {
        None => Reviewed::Nowhere,
        Some(Leak { to: None, .. }) => Reviewed::Everywhere,
        Some(_) => Reviewed::At(recipients.iter().map(|it| origin_of(it)).collect()),
    };
    let mut leak = leak;
    let last = verdicts.len() - 1;
    for (index, verdict) in verdicts.into_iter().enumerate() {
        let outcome = (call.resolve(access.with_leak(verdict, leak.take(), &question))).await;
        let action = (index == last || outcome.is_err()).then(|| logged(id, &rule));
        call.conclude(outcome, AuditSubject::new(&page, action))?;
    }

    let mut permit = Permit::<cap::Route>::new(access);
    permit.step = format!("add the route {}", rule.name());
    let guard = Box::new(RouteGuard::new(access, runs_script, reviewed));
    permit
        .run(async { Ok(routes.add(id, rule, guard).await) })
        .await
}

/// Newest first.
pub async fn list(access: &Access) -> Result<Vec<Arc<Entry>>> {
    access.inert::<cap::Route>(&site_for_undoing(access))?;
    let mut routes = access.session.subscriber::<Routes>().list();
    routes.retain(|entry| require_reach(access, &entry.rule).is_ok());
    Ok(routes)
}

/// A plugin that is kept to some origins has only the routes whose pattern names one of them.
fn require_reach(access: &Access, rule: &Rule) -> Result<(), Refusal> {
    match rule.pattern.origin() {
        Some(origin) => access.tool.grant.origin(origin),
        None => access.tool.grant.every_origin(Capability::Route),
    }
}

pub async fn remove(access: &Access, mut ids: Vec<u32>) -> Result<()> {
    let known = list(access).await?;
    ids.retain(|id| known.iter().any(|entry| entry.id == *id));
    let intent = Intent {
        action: Some(Action::Unroute { ids: ids.clone() }),
        reach: match site_for_undoing(access).is_empty() {
            true => Reach::NoSite,
            false => Reach::Page,
        },
        ..Intent::step("remove routes")
    };
    let permit = access.authorize::<cap::Route>(intent).await?;
    let removing = async {
        permit.state::<Routes>().remove(&ids).await;
        Ok(())
    };
    permit.run(removing).await
}

/// None, so that no site can keep a route on. But a policy may allow routes at some sites alone.
fn site_for_undoing(access: &Access) -> String {
    match access.tool.grant.decide_inert(Capability::Route, "") {
        Ok(()) => String::new(),
        Err(_) => access.session.site(),
    }
}

/// Where a mock's text is likely to go. The guard holds it to these, if a person has to see it.
fn recipients(rule: &Rule, site: &str, page: &str) -> Vec<String> {
    let Some(mock) = rule.mock().filter(|mock| mock.has_text()) else {
        return Vec::new();
    };
    let page = Some(page.to_owned()).filter(|page| page.starts_with("http"));
    let location = mock.location(site).map(String::from);
    [site.to_owned()]
        .into_iter()
        .chain(page)
        .chain(location)
        .collect()
}

fn leak(access: &Access, recipients: &[String], runs_script: bool) -> Option<Leak> {
    let by_script = runs_script.then(|| access.leak_by_script(recipients));
    (by_script.flatten()).or_else(|| recipients.iter().find_map(|site| access.call.leak_to(site)))
}

fn question(access: &Access, rule: &Rule) -> String {
    let quoted = |text: &str| quoted_value(&access.mask(text), MAX_QUESTION_CHARS);
    let mut lines = vec![format!("Have {} {}", quoted(&rule.name()), rule.outcome())];
    if let Some(mock) = rule.mock() {
        let header = |(name, value): &(String, String)| format!("Header {name}: {}", quoted(value));
        lines.extend(mock.headers().iter().map(header));
        lines.push(format!("Body: {}", quoted(mock.body())));
    }
    lines.join("\n")
}

fn logged(id: u32, rule: &Rule) -> Action {
    let mock = rule.mock();
    let route = tabwarden_audit::Route {
        id,
        pattern: rule.pattern.text().into(),
        regex: rule.pattern.regex().into(),
        method: rule.method.clone(),
        status: mock.map(Mock::status),
        headers: mock.map(|it| it.headers().to_vec()).unwrap_or_default(),
        body: mock.map(|it| it.body().to_owned()).unwrap_or_default(),
        delay_ms: rule.delay.as_millis() as u32,
        abort: matches!(rule.answer, Answer::Abort),
    };
    Action::Route {
        route: Box::new(route),
    }
}
