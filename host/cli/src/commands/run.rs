//! `tabwarden run`: one session, one tool call a line.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Context, anyhow, ensure};
use tabwarden_text::{MAX_TEXT_MIB, read_file, read_lines};
use tokio::sync::mpsc;

use crate::{
    flow::{self, Step},
    local::{Local, with_session},
    options::Options,
    status::Status,
    table,
};

const EXAMPLE: &str = r#"Example:
  browser_navigate localhost:8000
  browser_interact fill label="Note" value="Buy more RAM"
  browser_interact press label="Note" value="Enter""#;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// The calls [default: stdin, with a prompt on a terminal]
    file: Option<PathBuf>,
    /// Go on after a call fails. The exit status is that of the first failure
    #[arg(long)]
    keep_going: bool,
    /// Force every call. To force one, put force=true on its line
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    let file = args.file.as_deref().filter(|path| *path != "-");
    let script = file.map(read).transpose()?;
    with_session(options, async |local| {
        let mut flow = Flow {
            local,
            args: &args,
            status: Status::Done,
        };
        match file.zip(script) {
            Some((path, script)) => flow.file(&path.display().to_string(), &script).await?,
            None if io::stdin().is_terminal() => flow.prompt().await?,
            None => flow.pipe().await?,
        }
        Ok(flow.status)
    })
}

fn read(path: &Path) -> anyhow::Result<String> {
    let name = path.display();
    let bytes = read_file(path, MAX_TEXT_MIB)
        .map_err(|error| anyhow!("Cannot read {name}: {error}. Name a file of tool calls."))?;
    flow::decode(&bytes).with_context(|| name.to_string())
}

struct Flow<'a> {
    local: &'a Local,
    args: &'a Args,
    /// That of the first failure.
    status: Status,
}

impl Flow<'_> {
    /// Reads all of it first, so that a mistake on the last line does not leave a flow half done.
    async fn file(&mut self, name: &str, script: &str) -> anyhow::Result<()> {
        let tools = self.local.tools();
        let mut steps = Vec::new();
        for (text, number) in script.lines().zip(1..) {
            let place = format!("{name}, line {number}");
            let step = Step::read(text, &tools)
                .map_err(|error| anyhow!("{place}: {error} Nothing ran."))?;
            steps.extend(step.map(|step| (place, step)));
        }
        ensure!(
            !steps.is_empty(),
            "{name} has no calls. Write one to a line, such as `browser_navigate localhost:8000`."
        );
        for (place, step) in steps {
            if !self.step(&place, step).await? {
                break;
            }
        }
        Ok(())
    }

    /// Runs each line as it comes, since the writer may be waiting for the last result.
    async fn pipe(&mut self) -> anyhow::Result<()> {
        let (sender, mut lines) = mpsc::channel(1);
        thread::spawn(move || {
            read_lines(io::stdin().lock(), MAX_TEXT_MIB)
                .try_for_each(|line| sender.blocking_send(line))
        });
        let mut number = 0;
        loop {
            let bytes = tokio::select! {
                line = lines.recv() => match line {
                    Some(line) => line.context("Cannot read a line of stdin")?,
                    None => return Ok(()),
                },
                () = self.local.signals.next() => {
                    self.fail(Status::Failed);
                    return Ok(());
                }
            };
            // UTF-16 cannot be split at a byte, so only a file may be in it.
            let text = flow::decode(&bytes).ok().filter(|_| !bytes.contains(&0));
            let text = text.ok_or(flow::Error::Encoding(number + 1))?;
            for text in text
                .split_terminator('\n')
                .chain(text.is_empty().then_some(""))
            {
                number += 1;
                let place = format!("line {number}");
                let goes_on = match Step::read(text, &self.local.tools()) {
                    Ok(None) => true,
                    Ok(Some(step)) => self.step(&place, step).await?,
                    Err(error) => {
                        errln!("error: {place}: {error}");
                        self.fail(Status::Usage)
                    }
                };
                if !goes_on {
                    return Ok(());
                }
            }
        }
    }

    async fn prompt(&self) -> anyhow::Result<()> {
        errln!(
            "One tool call a line. `help` lists the tools, `help TOOL` shows one, and `exit` ends."
        );
        while !self.local.signals.terminated() {
            let bytes = tokio::select! {
                line = self.local.terminal.ask("> ") => line?,
                () = self.local.signals.next() => Vec::new(),
            };
            if bytes.is_empty() {
                errln!();
                break;
            }
            let tools = self.local.tools();
            let text = String::from_utf8_lossy(&bytes);
            match text.split_whitespace().collect::<Vec<_>>()[..] {
                ["exit" | "quit"] => break,
                ["help"] => table::print(
                    ["TOOL", "BARE WORDS"],
                    tools
                        .into_iter()
                        .map(|tool| [tool.name, tool.positional.join(" ")]),
                )?,
                ["help", name] => match tools.iter().find(|tool| tool.name == name) {
                    Some(tool) => write!(io::stdout(), "{}", super::tools::section(tool))?,
                    None => errln!("error: There is no tool `{name}`. `help` lists them."),
                },
                _ => match Step::read(&text, &tools) {
                    Ok(None) => {}
                    Ok(Some(step)) => _ = self.local.print(&self.call(step).await)?,
                    Err(error) => errln!("error: {error}"),
                },
            }
        }
        Ok(())
    }

    /// Returns whether the flow goes on.
    async fn step(&mut self, place: &str, step: Step) -> anyhow::Result<bool> {
        let tool = step.tool.clone();
        // The tool's name alone, since an argument may be a password.
        errln!("> {tool}");
        let outcome = self.call(step).await;
        let status = self.local.print(&outcome)?;
        if status == Status::Done {
            return Ok(true);
        }
        let verdict = if status == Status::Refused {
            "was refused"
        } else {
            "failed"
        };
        errln!("error: {place}: {tool} {verdict}.");
        Ok(self.fail(status) && outcome.status != tabwarden_runtime::Status::Cancelled)
    }

    async fn call(&self, mut step: Step) -> tabwarden_runtime::Outcome {
        if self.args.force {
            step.force();
        }
        self.local.call(&step.tool, step.arguments).await
    }

    /// Returns whether the flow goes on.
    fn fail(&mut self, status: Status) -> bool {
        if self.status == Status::Done {
            self.status = status;
        }
        self.args.keep_going
    }
}
