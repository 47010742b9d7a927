//! Private sites: where what was read on them may go.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::policy::Policy;
use crate::origin::Origin;
use crate::refusal::Leak;

/// Some origins of private sites, such as those that a client has been shown. Clones share them.
#[derive(Debug, Clone, Default)]
pub struct PrivateOrigins(Arc<Mutex<Vec<Origin>>>);

impl PrivateOrigins {
    /// Reads what [`Self::list`] returned, whatever the policy is by now. None if one is no origin.
    pub fn from_list(list: &[String]) -> Option<Self> {
        let origins = list.iter().map(|origin| Origin::parse(origin));
        Some(Self(Arc::new(Mutex::new(origins.collect::<Option<_>>()?))))
    }

    pub fn list(&self) -> Vec<String> {
        self.lock().iter().map(Origin::to_string).collect()
    }

    /// Adds the origin of `url`, if the policy makes it private.
    pub fn add(&self, policy: &Policy, url: &str) {
        let private = || policy.config.sites.iter().filter(|site| site.is_private());
        let origin = private().next().and_then(|_| Origin::parse(url));
        self.extend(origin.filter(|origin| private().any(|site| site.origin.matches(origin))));
    }

    pub fn add_all(&self, other: &Self) {
        let origins = other.lock().clone();
        self.extend(origins);
    }

    pub fn clear(&self) {
        self.lock().clear();
    }

    /// The first of them that does not share with the origin of `url`. Of several entries for one
    /// site each must share, so that adding one never undoes another.
    pub fn leak_to(&self, policy: &Policy, url: &str) -> Option<Leak> {
        let origins = self.lock();
        let to = origins.first().and_then(|_| Origin::parse(url));
        let mut others = origins.iter().filter(|from| to.as_ref() != Some(from));
        others.find_map(|from| {
            let site = policy.config.sites.iter().position(|site| {
                let mut shared = site.shares_with.iter().flatten();
                site.is_private()
                    && site.origin.matches(from)
                    && !to
                        .as_ref()
                        .is_some_and(|to| shared.any(|it| it.matches(to)))
            })?;
            Some(Leak {
                from: from.to_string(),
                to: to.as_ref().map(Origin::to_string),
                site,
            })
        })
    }

    fn extend(&self, origins: impl IntoIterator<Item = Origin>) {
        for origin in origins {
            let mut known = self.lock();
            if !known.contains(&origin) {
                known.push(origin);
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Origin>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
