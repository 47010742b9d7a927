//! `storage`: the cookies and the storage of the current page's origin.

mod cookies;
mod item;
mod sensitive;
mod web;

use tabwarden_access::{
    Access, Error, Frame, Intent, Permit, Result, Secrets, Tab, ValueFor, cap, changes, parse_url,
};
use tabwarden_text::{clip, line};

use self::item::Item;
use crate::bindings::wit::storage::{self as wit, Kind};
use crate::imports::{Imports, Reply};

const MAX_LISTED: usize = 1000;
const MAX_LISTED_CHARS: usize = 200;

/// The page whose storage is meant.
struct Site {
    frame: Frame,
    origin: String,
}

impl wit::Host for Imports {
    async fn list_entries(&mut self, kind: Kind) -> Reply<wit::Listing> {
        self.import(|access| async move {
            let site = site_to_read(&access).await?;
            let items = site.read(kind, None).await?;
            let total = items.len() as u32;
            let shorten = |mut entry: wit::Entry| {
                entry.value = entry.value.map(|value| clip(&value, MAX_LISTED_CHARS));
                entry
            };
            let entries = items
                .into_iter()
                .take(MAX_LISTED)
                .map(Item::masked)
                .map(shorten)
                .collect();
            Ok(wit::Listing {
                origin: site.origin,
                entries,
                total,
            })
        })
        .await
    }

    async fn get(&mut self, kind: Kind, name: String) -> Reply<Vec<wit::Entry>> {
        self.import(|access| async move {
            let site = site_to_read(&access).await?;
            Ok(site
                .read(kind, Some(&name))
                .await?
                .into_iter()
                .map(Item::masked)
                .collect())
        })
        .await
    }

    async fn set(&mut self, kind: Kind, name: String, value: String) -> Reply<wit::Entry> {
        self.import(|access| async move {
            // The value may be a credential, so a person sees it and the audit log does not.
            let step = format!("set {}", mention(kind, &name));
            let question = Some(format!("{step} to {:?}", line(&value, MAX_LISTED_CHARS)));
            let permit = access.authorize::<cap::Storage>(Intent { question, value: ValueFor::Page, ..Intent::step(step) }).await?;
            let setting = async {
                if Secrets::mentioned(&value) {
                    return Err(Error::Invalid(
                        "A secret is only ever typed into a field, so nothing was set. Sign in through the page, or load a saved login.".into(),
                    ));
                }
                let site = Site::of(&permit.tab().await?)?;
                match kind {
                    Kind::Cookies => cookies::set(&site.frame, &site.origin, &name, &value).await?,
                    _ => web::set(&site.frame, kind, &name, &value).await?,
                }
                let (held, sent) = (site.read(kind, Some(&name)).await?, access.mask(&value));
                let entry = held.into_iter().find(|item| item.value.as_ref() == Some(&sent));
                entry.map(Item::masked).ok_or_else(|| {
                    Error::Failed(format!(
                        "The value was sent, but {} does not hold it now. The browser or the page changed it.",
                        mention(kind, &name)
                    ))
                })
            };
            changes::note(&access, "set a cookie or a stored value", permit.run(setting).await)
        })
        .await
    }

    async fn delete(&mut self, kind: Kind, name: String) -> Reply<u32> {
        self.import(|access| async move {
            let step = format!("delete {}", mention(kind, &name));
            remove(&access, step, kind, Some(&name)).await
        })
        .await
    }

    async fn clear(&mut self, kind: Kind) -> Reply<u32> {
        self.import(|access| async move {
            let step = format!("delete every {} of the page", noun(kind));
            remove(&access, step, kind, None).await
        })
        .await
    }
}

/// The one way to a value that may be a credential.
pub async fn get_unmasked(
    permit: &Permit<cap::Credentials>,
    kind: Kind,
    name: &str,
) -> Result<Vec<wit::Entry>> {
    let items = Site::of(&permit.tab().await?)?
        .read(kind, Some(name))
        .await?;
    Ok(items.into_iter().map(Item::unmasked).collect())
}

/// Such as `the cookie "theme"`.
pub fn mention(kind: Kind, name: &str) -> String {
    format!("the {} {:?}", noun(kind), line(name, 100))
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Cookies => "cookie",
        Kind::Local => "local storage item",
        Kind::Session => "session storage item",
        Kind::Indexeddb => "IndexedDB entry",
    }
}

async fn site_to_read(access: &Access) -> Result<Site> {
    let permit = access.authorize::<cap::Storage>(Intent::default()).await?;
    Site::of(&permit.tab().await?)
}

/// Removes the entries with a name, or else all. Returns how many went.
async fn remove(access: &Access, step: String, kind: Kind, name: Option<&str>) -> Result<u32> {
    let permit = access.authorize::<cap::Storage>(Intent::step(step)).await?;
    let removing = async {
        let Site { frame, origin } = Site::of(&permit.tab().await?)?;
        match kind {
            Kind::Cookies => cookies::remove(&frame, name).await,
            _ => web::remove(&frame, &origin, kind, name).await,
        }
    };
    match permit.run(removing).await {
        Ok(0) => Ok(0),
        removed => changes::note(access, "deleted cookies or stored values", removed),
    }
}

impl Site {
    fn of(tab: &Tab) -> Result<Self> {
        let frame = tab.main_frame()?;
        match parse_url(&frame.site()?).map(|url| url.origin()) {
            Ok(origin) if origin.is_tuple() => Ok(Self {
                frame,
                origin: origin.ascii_serialization(),
            }),
            _ => Err(Error::Invalid(
                "A blank tab has no cookies or storage. Open a page of the site first.".into(),
            )),
        }
    }

    /// The items with a name, or else all, in the order of their names.
    async fn read(&self, kind: Kind, name: Option<&str>) -> Result<Vec<Item>> {
        let mut items = match kind {
            Kind::Cookies => cookies::read(&self.frame, name).await?,
            _ => web::read(&self.frame, kind, name).await?,
        };
        items.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(items)
    }
}
