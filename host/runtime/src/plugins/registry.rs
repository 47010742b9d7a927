//! Loads the plugins at startup, and reloads the unpinned ones when they are rebuilt.

use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use parking_lot::Mutex;
use tabwarden_policy::{Policy, Watch};
use tokio::sync::watch;

use super::{BUNDLED, Hook, LoadError, LostGuard, Plugin, Toolbox};
use crate::{Config, HookEvent, PluginFile, StartError};

const POLL_INTERVAL: Duration = Duration::from_millis(300);

pub(crate) struct Registry {
    policy: Arc<Policy>,
    offered: Option<Arc<[String]>>,
    lost_guards: Vec<LostGuard>,
    /// Guards the plugins, and is held while one is reloaded.
    state: Mutex<Loaded>,
    changes: watch::Sender<u64>,
}

struct Loaded {
    toolbox: Arc<Toolbox>,
    watched: Vec<Watched>,
}

struct Watched {
    file: PluginFile,
    /// Its place among the toolbox's plugins.
    index: usize,
    stamp: Stamp,
}

type Stamp = Option<(SystemTime, u64)>;

impl Registry {
    pub fn load(config: &Config) -> Result<Arc<Self>, StartError> {
        let mut plugins = Vec::new();
        for bundled in BUNDLED {
            plugins.push(Arc::new(Plugin::bundled(bundled)?));
        }
        let (mut watched, mut problems) = (Vec::<Watched>::new(), Vec::new());
        let mut lost_guards = Vec::new();
        for file in &config.plugins {
            let is_in_work = |other: &PluginFile| other.name == file.name && other.digest.is_none();
            if file.digest.is_none() {
                if watched.iter().any(|other| other.file.name == file.name) {
                    return Err(LoadError::SameName(file.name.clone()).into());
                }
                watched.push(Watched {
                    file: file.clone(),
                    index: plugins.len(),
                    stamp: stamp(file),
                });
                plugins.push(Arc::new(Plugin::open(file)?));
            } else if !config.plugins.iter().any(is_in_work) {
                // The next version of an installed plugin, given with --plugin, stands in for it.
                match Plugin::open(file) {
                    Ok(plugin) => plugins.push(Arc::new(plugin)),
                    Err(error) => {
                        lost_guards.extend(LostGuard::of(file, &error));
                        problems.push((file.name.clone(), error));
                    }
                }
            }
        }

        let offered: Option<Arc<[String]>> = config.tools.as_deref().map(Into::into);
        let mut toolbox = Toolbox::new(plugins, &config.policy, offered.clone())?;
        toolbox.problems = problems;
        if let Some(name) = config
            .tools
            .iter()
            .flatten()
            .find(|name| toolbox.any(name).is_none())
        {
            return Err(StartError::UnknownTool {
                name: name.clone(),
                hint: toolbox.suggest(name),
            });
        }

        let must_poll = !watched.is_empty();
        let registry = Arc::new(Self {
            policy: config.policy.clone(),
            offered,
            lost_guards,
            state: Mutex::new(Loaded {
                toolbox: Arc::new(toolbox),
                watched,
            }),
            changes: watch::Sender::new(0),
        });
        if must_poll {
            let registry = Arc::downgrade(&registry);
            thread::spawn(move || poll(&registry));
        }
        Ok(registry)
    }

    /// Looks at the watched files first, so that a call just after a build runs that build.
    pub fn current(&self) -> Arc<Toolbox> {
        let mut state = self.state.lock();
        let Loaded { toolbox, watched } = &mut *state;
        for watched in watched {
            let stamp = stamp(&watched.file);
            if stamp != watched.stamp {
                watched.stamp = stamp;
                self.reload(toolbox, watched);
            }
        }
        toolbox.clone()
    }

    /// The same without that look.
    pub fn loaded(&self) -> Arc<Toolbox> {
        self.state.lock().toolbox.clone()
    }

    /// In the order of the plugins.
    pub fn hooks(&self, event: HookEvent) -> Vec<Hook> {
        self.loaded().hooks(event).cloned().collect()
    }

    pub fn lost_guards(&self, event: HookEvent) -> impl Iterator<Item = &LostGuard> {
        (self.lost_guards.iter()).filter(move |lost| lost.events.contains(&event))
    }

    pub fn has_guards(&self, event: HookEvent) -> bool {
        self.lost_guards(event).next().is_some() || !self.hooks(event).is_empty()
    }

    /// What the plugins need judged under a policy.
    pub fn watch(&self, policy: &Policy) -> Watch {
        let mut watch = self.loaded().watch(policy);
        watch.writes |= self.lost_guards(HookEvent::BeforeWrite).next().is_some();
        watch
    }

    /// The policy for a new session, which has judged what the plugins need.
    pub fn watching(&self, policy: &Arc<Policy>) -> Arc<Policy> {
        match self.watch(policy) {
            watch if watch == Watch::default() => policy.clone(),
            watch => Policy::clone(policy).watching(watch).into(),
        }
    }

    pub fn changes(&self) -> watch::Receiver<u64> {
        self.changes.subscribe()
    }

    /// A file that does not load, perhaps because it is half written, leaves the last good build in place.
    fn reload(&self, toolbox: &mut Arc<Toolbox>, watched: &Watched) {
        let name = &watched.file.name;
        let build = |plugins| Toolbox::new(plugins, &self.policy, self.offered.clone());
        let mut problems = toolbox.problems.clone();
        problems.retain(|(plugin, _)| plugin != name);

        let old = toolbox.plugins[watched.index].clone();
        let rebuilt = Plugin::open(&watched.file).and_then(|plugin| {
            let mut plugins = toolbox.plugins.clone();
            if plugin.info.inspection.digest != old.info.inspection.digest {
                plugins[watched.index] = Arc::new(plugin);
            }
            build(plugins)
        });
        let next = rebuilt.or_else(|error| {
            tracing::warn!("{error} Its last good build stays in use.");
            problems.push((name.clone(), error));
            build(toolbox.plugins.clone())
        });
        if let Ok(mut next) = next {
            next.problems = problems;
            *toolbox = Arc::new(next);
        }
        if !Arc::ptr_eq(&old, &toolbox.plugins[watched.index]) {
            tracing::info!("Reloaded the plugin {name}.");
            self.changes.send_modify(|version| *version += 1);
        }
    }
}

fn stamp(file: &PluginFile) -> Stamp {
    let metadata = fs::metadata(&file.path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn poll(registry: &Weak<Registry>) {
    while registry
        .upgrade()
        .map(|registry| registry.current())
        .is_some()
    {
        thread::sleep(POLL_INTERVAL);
    }
}
