//! `page-read`: the current tab as a tree, and finding elements in it.

mod changes;
mod confirm;
mod find;
mod memory;
mod nodes;
mod read;
mod seen;

use std::time::Duration;

use serde::Deserialize;
use tabwarden_access::{Access, Error, Intent, Permit, Result, Tab, cap};

use self::memory::Memory;
use crate::bindings::wit::page_read as wit;
use crate::element::Described;
use crate::imports::{Imports, Reply};

const MAX_PAUSE: Duration = Duration::from_millis(100);
/// One stuck frame, such as an advertisement, must not hold up the page.
const FRAME_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
struct Choice {
    label: String,
    value: String,
    selected: bool,
    disabled: bool,
}

async fn authorize_read(access: &Access) -> Result<Permit<cap::PageRead>> {
    access.authorize(Intent::default()).await
}

async fn tab_to_read(access: &Access) -> Result<Tab> {
    authorize_read(access).await?.tab().await
}

impl wit::Host for Imports {
    async fn current(&mut self) -> Reply<wit::Page> {
        self.import(|access| async move {
            let tab = access.authorize_page_info().await?.tab().await?;
            Ok(tab.page_info(None).await?.into())
        })
        .await
    }

    async fn read(&mut self, within: Option<String>, detailed: bool) -> Reply<wit::Tree> {
        self.import(|access| async move {
            let permit = authorize_read(&access).await?;
            let tree = read::read(&permit, within.as_deref(), detailed).await?;
            let unpacked = tree.unpack();
            if within.is_none() && !detailed && !access.is_in_hook() {
                permit.state::<Memory>().set_last_read(tree);
            }
            Ok(unpacked)
        })
        .await
    }

    async fn remember(&mut self) -> Reply<()> {
        self.import(|access| async move {
            let permit = authorize_read(&access).await?;
            // The agent has not seen what a hook reads.
            if !access.is_in_hook()
                && let Some((tree, before)) = permit.state::<Memory>().remember()
            {
                seen::record(&permit, &tree, before.as_deref());
            }
            Ok(())
        })
        .await
    }

    async fn remembered(&mut self) -> Reply<Option<wit::Tree>> {
        self.import(|access| async move {
            let permit = authorize_read(&access).await?;
            let tree = permit
                .state::<Memory>()
                .remembered(permit.tab().await?.id())
                .filter(|_| !access.is_in_hook());
            // An earlier call may have read sites that this one may not.
            let tree = tree.filter(|tree| tree.sites.values().all(|site| permit.may_show(site)));
            Ok(tree.map(|tree| tree.unpack()))
        })
        .await
    }

    async fn other_changes(&mut self) -> Reply<Vec<wit::Change>> {
        self.import(
            |access| async move { changes::other_changes(&tab_to_read(&access).await?).await },
        )
        .await
    }

    async fn status(&mut self) -> Reply<wit::PageStatus> {
        self.import(|access| async move { changes::status(&tab_to_read(&access).await?).await })
            .await
    }

    async fn pin(&mut self, key: u64) -> Reply<String> {
        self.import(|access| async move {
            let tab = tab_to_read(&access).await?;
            tab.mint(key >> 32, key as u32).ok_or_else(|| {
                Error::Invalid(
                    "Only the key of an element in a tree of this session can be pinned.".into(),
                )
            })
        })
        .await
    }

    async fn find(
        &mut self,
        locator: wit::Locator,
        within: Option<String>,
        limit: u32,
    ) -> Reply<wit::Matches> {
        self.import(|access| async move {
            find::find(
                &authorize_read(&access).await?,
                &locator,
                within.as_deref(),
                limit,
            )
            .await
        })
        .await
    }

    async fn inspect(&mut self, target: String) -> Reply<wit::Element> {
        self.import(|access| async move {
            let element = tab_to_read(&access).await?.element(&target)?;
            let described: Described = element.call("inspect", (element.id,)).await?;
            Ok(described.in_frame(&element.frame))
        })
        .await
    }

    async fn choices(&mut self, target: String) -> Reply<Vec<wit::Choice>> {
        self.import(|access| async move {
            let element = tab_to_read(&access).await?.element(&target)?;
            let choices: Vec<Choice> = element.call("choicesOf", (element.id,)).await?;
            let convert = |Choice {
                               label,
                               value,
                               selected,
                               disabled,
                           }| wit::Choice {
                label,
                value,
                selected,
                disabled,
            };
            Ok(choices.into_iter().map(convert).collect())
        })
        .await
    }

    async fn confirm(&mut self, condition: wit::Condition) -> Reply<bool> {
        self.import(|access| async move {
            confirm::confirm(&authorize_read(&access).await?, condition).await
        })
        .await
    }

    async fn wait_for_change(&mut self, max_ms: u32) -> Reply<()> {
        self.import(|access| async move {
            let tab = tab_to_read(&access).await?;
            tab.require_no_dialog()?;
            let pause = Duration::from_millis(max_ms.into()).min(MAX_PAUSE);
            match tab
                .main_frame()?
                .call::<()>("changed", (pause.as_millis(),))
                .await
            {
                Err(Error::NotReady(_)) => tab.wait_for_document().await,
                other => other?,
            }
            Ok(())
        })
        .await
    }
}
