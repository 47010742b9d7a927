//! The table of sessions: who owns each, how many there may be, and when they end.

mod slot;

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use tabwarden_access::{HookRunner, IdleAuthorizer};
use tabwarden_audit::{AuditLog, CallAudit, Caller, PageRefusals};
use tabwarden_browser::{
    Browsers, Error, HiddenEnv, HttpClient, Session, SessionOptions, SharedMasker,
};
use tabwarden_policy::PrivateOrigins;
use tabwarden_system::{Folders, Logins, PluginStores, Protected, SESSION_ID_BYTES, random};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub(crate) use self::slot::{Slot, Ticket};
use crate::first_login::FirstLogin;
use crate::plugins::Registry;
use crate::{Connection, Principal};

/// The name in the audit log for what no tool did. No tool can have it.
const PAGE: &str = "(page)";
/// How many default sessions that timed out are remembered, to tell their callers.
const MAX_EXPIRED: usize = 1024;

/// How a call names its session. Each key has names of its own.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    Token(String),
    Default(Connection),
}

type Address = (Option<String>, Name);

/// Whose memory a result goes into.
#[derive(PartialEq, Eq, Hash)]
enum Client {
    Key(String),
    Connection(Connection),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SessionError {
    #[error("This _browserToken is unknown or has expired: a session ends after {} s without a call. Make a new session, or leave _browserToken out to use the default one.", .0.as_secs())]
    UnknownToken(Duration),
    #[error(
        "{holder} has reached its limit of {limit} sessions. Close one, wait for an idle one to end, or have the operator raise the limit."
    )]
    Full { holder: &'static str, limit: usize },
}

/// Makes the hooks of a new session, given its owner and its name in the audit log.
pub(crate) type NewHooks =
    dyn Fn(&Arc<Slot>, Principal, String) -> Box<dyn HookRunner> + Send + Sync;

pub(crate) struct Settings {
    pub new_hooks: Box<NewHooks>,
    pub browsers: Browsers,
    pub http: Arc<HttpClient>,
    pub registry: Arc<Registry>,
    pub audit: Option<AuditLog>,
    pub hidden_env: HiddenEnv,
    pub logins_dir: Option<PathBuf>,
    pub stores: Option<PluginStores>,
    pub protected: Arc<Protected>,
    pub first_login: FirstLogin,
    pub max_sessions: usize,
    pub idle_timeout: Duration,
}

pub(crate) struct Sessions {
    pub settings: Settings,
    /// Keeps a session's id from telling its token, and apart from another run's.
    salt: String,
    /// Guards which sessions there are.
    table: Mutex<Table>,
    stopped: CancellationToken,
    endings: TaskTracker,
    /// A connection may be dropped outside the runtime.
    runtime: tokio::runtime::Handle,
}

#[derive(Default)]
struct Table {
    slots: HashMap<Address, Arc<Slot>>,
    expired: VecDeque<Address>,
    /// The private sites that each client has been shown. They outlast its sessions.
    shown: HashMap<Client, PrivateOrigins>,
}

impl Sessions {
    pub fn new(settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            settings,
            salt: random::hex::<16>(),
            table: Mutex::default(),
            stopped: CancellationToken::new(),
            endings: TaskTracker::new(),
            runtime: tokio::runtime::Handle::current(),
        })
    }

    /// The session's name in the audit log. It needs no session to exist.
    pub fn id(&self, principal: &Principal, name: &Name) -> String {
        let hash = Sha256::digest(format!("{}{:?}{name:?}", self.salt, principal.key()));
        hex::encode(&hash[..SESSION_ID_BYTES])
    }

    /// Starts the record of one call, or of what a session's pages do between calls.
    pub fn audit(
        &self,
        principal: &Principal,
        caller: Caller,
        masker: &SharedMasker,
    ) -> Arc<CallAudit> {
        let (key, masker) = (principal.0.key.clone(), masker.clone());
        let (log, secrets) = (self.settings.audit.as_ref(), principal.0.secrets.clone());
        CallAudit::new(
            log,
            Caller { key, ..caller },
            secrets,
            Arc::new(move || masker.current()),
        )
        .into()
    }

    /// Queues a call. A default session is made on first use, and a token's never is.
    pub fn enqueue(
        self: &Arc<Self>,
        principal: &Principal,
        name: Name,
    ) -> Result<Ticket, SessionError> {
        let mut table = self.table.lock();
        let address = address(principal, name);
        if let Some(slot) = table.slots.get(&address).cloned() {
            return Ok(match self.is_outdated(&slot) {
                true => self
                    .restart(&mut table, principal, address, &slot)?
                    .enqueue(),
                false => slot.enqueue(),
            });
        }
        if matches!(address.1, Name::Token(_)) {
            return Err(SessionError::UnknownToken(self.settings.idle_timeout));
        }
        let slot = self.open(&mut table, principal, address.clone())?;
        slot.set_vacant(true);
        if let Some(index) = table.expired.iter().position(|expired| *expired == address) {
            table.expired.remove(index);
            slot.set_notice("The session had ended for being idle, with its tabs and logins. This call began a new one.");
        }
        Ok(slot.enqueue())
    }

    /// Makes a session and returns its token.
    pub fn create(self: &Arc<Self>, principal: &Principal) -> Result<String, SessionError> {
        let token = random::hex::<16>();
        self.open(
            &mut self.table.lock(),
            principal,
            address(principal, Name::Token(token.clone())),
        )?;
        Ok(token)
    }

    /// The private sites that a call's client has been shown.
    pub fn shown(&self, principal: &Principal, connection: &Connection) -> PrivateOrigins {
        if let Some(shown) = &principal.0.shown {
            return shown.clone();
        }
        let client = match principal.key() {
            Some(key) => Client::Key(key.into()),
            None => Client::Connection(connection.clone()),
        };
        self.table.lock().shown.entry(client).or_default().clone()
    }

    /// Ends a connection's default session once its calls are done, and forgets the connection.
    pub fn disconnect(&self, principal: &Principal, connection: &Connection) {
        self.close(principal, Name::Default(connection.clone()));
        let client = Client::Connection(connection.clone());
        self.table.lock().shown.remove(&client);
    }

    /// Ends a session once its calls are done.
    pub fn close(&self, principal: &Principal, name: Name) {
        self.remove(&mut self.table.lock(), &address(principal, name));
    }

    /// Ends a key's sessions at once, with their calls.
    pub fn revoke(&self, key: &str) {
        for (_, slot) in self
            .table
            .lock()
            .slots
            .extract_if(|(owner, _), _| owner.as_deref() == Some(key))
        {
            slot.ended.cancel();
            self.endings.spawn_on(slot.end(), &self.runtime);
        }
    }

    pub async fn shutdown(&self) {
        self.stopped.cancel();
        for (_, slot) in self.table.lock().slots.drain() {
            self.endings.spawn_on(slot.end(), &self.runtime);
        }
        self.endings.close();
        self.endings.wait().await;
    }

    pub fn count(&self) -> usize {
        self.table.lock().slots.len()
    }

    /// Whether a rebuilt plugin needs requests judged that the session's browser does not stop.
    fn is_outdated(&self, slot: &Slot) -> bool {
        let policy = &slot.idle.policy;
        let (has, needs) = (policy.watch(), self.settings.registry.watch(policy));
        (needs.writes && !has.writes) || (needs.pages && !policy.judges_requests())
    }

    /// Puts a new session in an old one's place. Its calls wait until that has ended, since both may use one profile.
    fn restart(
        self: &Arc<Self>,
        table: &mut Table,
        principal: &Principal,
        address: Address,
        old: &Arc<Slot>,
    ) -> Result<Arc<Slot>, SessionError> {
        table.slots.remove(&address);
        let (ending, opened) = (old.end(), self.open(table, principal, address));
        let first_in_line = opened.as_ref().ok().map(Slot::enqueue);
        let ending = async move {
            ending.await;
            drop(first_in_line);
        };
        self.endings.spawn_on(ending, &self.runtime);
        opened.inspect(|slot| match old.is_vacant() {
            true => slot.set_vacant(true),
            false => slot.set_notice("A rebuilt plugin needs more requests judged than the session's browser could stop, so the session ended, with its tabs and logins. This call began a new one."),
        })
    }

    fn open(
        self: &Arc<Self>,
        table: &mut Table,
        principal: &Principal,
        address: Address,
    ) -> Result<Arc<Slot>, SessionError> {
        let holder = if principal.key().is_some() {
            "This key"
        } else {
            "The server"
        };
        self.make_room(table, holder, principal.0.max_sessions, |(owner, _)| {
            *owner == address.0
        })?;
        self.make_room(table, "The server", self.settings.max_sessions, |_| true)?;

        let settings = &self.settings;
        let id = self.id(principal, &address.1);
        let is_lasting = matches!(&address.1, Name::Default(connection) if !connection.expires);
        let rights = &principal.0;
        let folders = Folders::new(
            rights.workspace.clone(),
            rights.output.clone(),
            (!is_lasting).then_some(&id),
            settings.protected.clone(),
        )
        .of_key(rights.key.is_some());
        let masker = SharedMasker::new(rights.masker.clone());
        let caller = Caller {
            session: id.clone(),
            tool: PAGE.into(),
            ..Caller::default()
        };
        let audit = self.audit(principal, caller, &masker);
        let (sessions, owner) = (Arc::downgrade(self), principal.clone());
        let new_session = move || {
            let sessions = sessions
                .upgrade()
                .ok_or_else(|| Error::Failed("The server is stopping.".into()))?;
            sessions
                .create(&owner)
                .map_err(|error| Error::Invalid(error.to_string()))
        };
        let policy = settings.registry.watching(&rights.policy);
        let idle = Arc::new(IdleAuthorizer {
            policy: policy.clone(),
            secrets: rights.secrets.clone(),
            masker: masker.clone(),
            folders: folders.into(),
            logins: settings
                .logins_dir
                .as_ref()
                .map(|store| Logins::of(store, principal.key())),
            stores: (settings.stores.as_ref()).map(|stores| stores.of_key(principal.key())),
            hidden_env: settings.hidden_env.clone(),
            http: settings.http.clone(),
            new_session: Box::new(new_session),
            refusals: PageRefusals::new(audit.clone()),
            audit,
            traffic: Default::default(),
            hook_runner: Default::default(),
        });
        let options = SessionOptions {
            policy,
            masker,
            idle_hooks: idle.clone(),
            page_script: tabwarden_capabilities::PAGE_SCRIPT,
            subscribers: tabwarden_capabilities::subscribers(),
            storage_state: settings.first_login.of(principal.key()),
            primary: is_lasting && principal.key().is_none(),
        };
        let session = Session::new(&settings.browsers, options);
        let slot = Slot::new(session, idle, self.stopped.child_token());
        (slot.idle.hook_runner).get_or_init(|| (settings.new_hooks)(&slot, principal.clone(), id));
        if !is_lasting {
            let expiry = expire(Arc::downgrade(self), address.clone(), settings.idle_timeout);
            self.runtime
                .spawn(slot.ended.clone().run_until_cancelled_owned(expiry));
        }
        table.slots.insert(address, slot.clone());
        Ok(slot)
    }

    /// At a cap, the vacant session that has been idle longest gives up its place.
    fn make_room(
        &self,
        table: &mut Table,
        holder: &'static str,
        limit: usize,
        counts: impl Fn(&Address) -> bool,
    ) -> Result<(), SessionError> {
        let counted = || table.slots.iter().filter(|(address, _)| counts(address));
        if counted().count() < limit {
            return Ok(());
        }
        let vacant = counted().filter_map(|(address, slot)| {
            Some((slot.idle_for().filter(|_| slot.is_vacant())?, address))
        });
        let (_, address) = vacant
            .max_by_key(|(idle, _)| *idle)
            .ok_or(SessionError::Full { holder, limit })?;
        let address = address.clone();
        self.remove(table, &address);
        Ok(())
    }

    fn remove(&self, table: &mut Table, address: &Address) {
        if let Some(slot) = table.slots.remove(address) {
            self.endings.spawn_on(slot.end(), &self.runtime);
        }
    }

    /// Ends a session if it has been idle for too long, or else says when to look again.
    fn end_if_idle(&self, address: &Address) -> Option<Duration> {
        let mut table = self.table.lock();
        let slot = table.slots.get(address)?;
        let left = self
            .settings
            .idle_timeout
            .saturating_sub(slot.idle_for().unwrap_or_default());
        if !left.is_zero() || slot.idle_for().is_none() {
            return Some(left);
        }
        if matches!(address.1, Name::Default(_)) && !slot.is_vacant() {
            table.expired.truncate(MAX_EXPIRED - 1);
            table.expired.push_front(address.clone());
        }
        self.remove(&mut table, address);
        None
    }
}

fn address(principal: &Principal, name: Name) -> Address {
    (principal.0.key.clone(), name)
}

async fn expire(sessions: Weak<Sessions>, address: Address, mut wait: Duration) {
    loop {
        tokio::time::sleep(wait.max(Duration::from_millis(10))).await;
        match sessions
            .upgrade()
            .and_then(|sessions| sessions.end_if_idle(&address))
        {
            Some(left) => wait = left,
            None => return,
        }
    }
}
