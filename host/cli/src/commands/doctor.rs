//! `tabwarden doctor`: tries each part as a server would use it, and names each fix.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use anyhow::anyhow;
use tabwarden_audit::AuditLog;
use tabwarden_browser::Browsers;
use tabwarden_ledger::Ledger;
use tabwarden_runtime::Host;

use crate::{folders::Folders, options::Options, setup::Setup, signals::Signals, status::Status};

pub fn run(options: &Options) -> anyhow::Result<Status> {
    let mut report = Report { problems: 0 };
    let folders = Folders::find()?;
    let setup = match Setup::load(options) {
        Ok(setup) => {
            let file = options.policy_file(&folders);
            let defaults = || {
                format!(
                    "the defaults; `tabwarden policy init` writes {}",
                    folders.policy().display()
                )
            };
            report.check(
                "Policy",
                Ok(file.map_or_else(defaults, |file| file.display().to_string())),
            );
            setup
        }
        // The other parts can still be checked.
        Err(error) => {
            report.check("Policy", Err(error));
            Setup {
                options: options.clone(),
                folders,
                policy: Default::default(),
            }
        }
    };
    for fix in setup.unset_secrets() {
        report.check("Secrets", Err(anyhow!(fix)));
    }
    crate::block_on(async {
        let signals = Signals::listen()?;
        let browsers = Browsers::new(setup.browser());
        let found = tokio::select! {
            found = browser(&browsers, &setup) => found,
            () = signals.next() => Err(anyhow!("The check was interrupted.")),
        };
        browsers.shutdown().await;
        report.check("Browser", found);
        let plugins = plugins(&setup, &mut report).await;
        report.check("Plugins", plugins);
        Ok(())
    })?;
    report.check("Workspace", workspace(&setup));
    report.check(
        "Output",
        writable(&setup.output(), "Name another folder with --output"),
    );
    report.check(
        "Cache",
        writable(
            &setup.folders.compiled(),
            "Without it, each start compiles the tools. Make it writable",
        ),
    );
    let audit = AuditLog::new(options.audit_file(&setup.folders));
    report.check(
        "Audit log",
        audit
            .probe()
            .map(|()| audit.path().display().to_string())
            .map_err(Into::into),
    );
    if options.ledger_file(&setup.folders).exists() {
        report.check("Keys", keys(&setup));
    }
    Ok(report.end())
}

async fn browser(browsers: &Browsers, setup: &Setup) -> anyhow::Result<String> {
    browsers.check_policy(&setup.policy)?;
    let found = browsers.check().await?;
    let others = found
        .fallback
        .map(|fallback| format!("\nIt is not the first that was found. {}", fallback.details));
    let mut others = others.unwrap_or_default();
    if tabwarden_system::environment::is_root() {
        others += "\nAs root, a browser that Tabwarden starts runs without Chromium's sandbox. Use an ordinary user to keep it.";
    }
    Ok(format!("{} at {}{others}", found.version, found.source))
}

async fn plugins(setup: &Setup, report: &mut Report) -> anyhow::Result<String> {
    let (mut config, mut warnings) = setup.config()?;
    // The browser has had its own check, and its faults are not the plugins'.
    config.browser = Default::default();
    let host = Host::new(config)?;
    warnings.extend(host.warnings());
    for warning in warnings {
        report.check("Plugins", Err(anyhow!(warning)));
    }
    let tools = setup.user(1).map(|user| host.tools(&user));
    host.shutdown().await;
    let tools = tools?;
    let mut names: Vec<_> = tools.iter().map(|tool| tool.plugin.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    Ok(format!("{} tools from {}", tools.len(), names.join(", ")))
}

fn workspace(setup: &Setup) -> anyhow::Result<String> {
    setup.user(1)?;
    let none =
        "none in the home or root folder; --workspace DIR lets tools upload files and run tests";
    Ok(setup
        .workspace()
        .map_or(none.into(), |folder| folder.display().to_string()))
}

/// Tries the folder, or else the nearest one above it, so that the check creates nothing.
fn writable(folder: &Path, fix: &str) -> anyhow::Result<String> {
    let folder = std::path::absolute(folder)?;
    let nearest = folder
        .ancestors()
        .find(|path| fs::metadata(path).is_ok())
        .unwrap_or(&folder);
    tempfile::tempfile_in(nearest)
        .map_err(|error| anyhow!("Cannot write in {}: {error}. {fix}.", nearest.display()))?;
    Ok(folder.display().to_string())
}

fn keys(setup: &Setup) -> anyhow::Result<String> {
    let file = setup.options.ledger_file(&setup.folders);
    let mut keys = Ledger::open(&file)?.keys()?;
    keys.retain(|key| key.revoked.is_none());
    for key in &keys {
        setup.key_holder(key, 1)?;
    }
    Ok(format!("{} active in {}", keys.len(), file.display()))
}

struct Report {
    problems: usize,
}

impl Report {
    fn check(&mut self, part: &str, result: anyhow::Result<String>) {
        self.problems += usize::from(result.is_err());
        let (mark, text) = match result {
            Ok(text) => ("ok ", text),
            Err(error) => ("FIX", format!("{error:#}")),
        };
        // The exit status has the result even if the reader closed the pipe.
        _ = writeln!(
            io::stdout(),
            "{mark}  {part}: {}",
            text.trim_end().replace('\n', "\n     ")
        );
    }

    fn end(self) -> Status {
        let (text, status) = match self.problems {
            0 => ("Ready.".into(), Status::Done),
            count => (format!("{count} to fix."), Status::Usage),
        };
        _ = writeln!(io::stdout(), "{text}");
        status
    }
}
