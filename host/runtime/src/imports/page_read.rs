//! `page-read`: the current tab as a tree, and finding elements in it.

use std::time::Duration;

use tabwarden_browser::{Candidate, Choice, Fit, Locator, Matches, Node, Page, Tree};
use tabwarden_policy::cap::PageRead;

use super::Reply;
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::page_read as wit;

impl wit::Host for Guest {
    async fn current(&mut self) -> Reply<wit::Page> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<PageRead>().await?;
            Ok(session.current(&permit).await?.into())
        })
        .await
    }

    async fn read(&mut self, within: Option<String>, detailed: bool) -> Reply<wit::Tree> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<PageRead>().await?;
            Ok(session
                .read(&permit, within.as_deref(), detailed)
                .await?
                .into())
        })
        .await
    }

    async fn remember(&mut self) -> Reply<()> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<PageRead>().await?;
            session.remember(&permit);
            Ok(())
        })
        .await
    }

    async fn remembered(&mut self) -> Reply<Option<wit::Tree>> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<PageRead>().await?;
            // It may be of another site, which this call is not allowed to read.
            Ok(session
                .remembered(&permit)
                .filter(|tree| permit.reaches(&tree.page.url))
                .map(Into::into))
        })
        .await
    }

    async fn pin(&mut self, key: u64) -> Reply<String> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<PageRead>().await?;
            session.pin(&permit, key)
        })
        .await
    }

    async fn find(
        &mut self,
        locator: wit::Locator,
        within: Option<String>,
        limit: u32,
    ) -> Reply<wit::Matches> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<PageRead>().await?;
            let Matches { candidates, total } = session
                .find(&permit, &locator.into(), within.as_deref(), limit)
                .await?;
            Ok(wit::Matches {
                candidates: candidates.into_iter().map(Into::into).collect(),
                total,
            })
        })
        .await
    }

    async fn inspect(&mut self, target: String) -> Reply<wit::Element> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<PageRead>().await?;
            Ok(session.inspect(&permit, &target).await?.into())
        })
        .await
    }

    async fn choices(&mut self, target: String) -> Reply<Vec<wit::Choice>> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<PageRead>().await?;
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
            Ok(session
                .choices(&permit, &target)
                .await?
                .into_iter()
                .map(convert)
                .collect())
        })
        .await
    }

    async fn wait_for_change(&mut self, max_ms: u32) -> Reply<()> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<PageRead>().await?;
            session
                .wait_for_change(&permit, Duration::from_millis(max_ms.into()))
                .await
        })
        .await
    }
}

impl From<Page> for wit::Page {
    fn from(
        Page {
            title,
            url,
            document,
        }: Page,
    ) -> Self {
        Self {
            title,
            url,
            document,
        }
    }
}

impl From<Tree> for wit::Tree {
    fn from(tree: Tree) -> Self {
        let convert = |node: Node| {
            let Node {
                depth,
                key,
                role,
                name,
                reference,
                value,
                attributes,
                in_view,
            } = node;
            wit::Node {
                depth,
                key,
                role,
                name,
                ref_: reference,
                value,
                attributes,
                in_view,
            }
        };
        Self {
            page: tree.page.into(),
            nodes: tree.nodes.iter().map(convert).collect(),
        }
    }
}

impl From<Candidate> for wit::Candidate {
    fn from(candidate: Candidate) -> Self {
        let fit = match candidate.fit {
            Fit::Exact => wit::Fit::Exact,
            Fit::OtherCase => wit::Fit::OtherCase,
            Fit::Part => wit::Fit::Part,
        };
        Self {
            element: candidate.element.into(),
            fit,
        }
    }
}

impl From<wit::Locator> for Locator {
    fn from(locator: wit::Locator) -> Self {
        match locator {
            wit::Locator::Css(selector) => Self::Css(selector),
            wit::Locator::Role(wit::RoleQuery { role, name }) => Self::Role { role, name },
            wit::Locator::Label(text) => Self::Label(text),
            wit::Locator::Text(text) => Self::Text(text),
            wit::Locator::Placeholder(text) => Self::Placeholder(text),
            wit::Locator::TestId(id) => Self::TestId(id),
        }
    }
}
