//! The flags that limit a server's sessions, on stdio and over HTTP.

use std::time::Duration;

use tabwarden_runtime::Config;

use crate::options::parse_duration;

#[derive(Debug, Clone, Copy, clap::Args)]
#[command(next_help_heading = "Sessions")]
pub struct SessionOptions {
    /// End a session that has had no call for this long. The default one on stdio stays
    #[arg(long, env = "TABWARDEN_IDLE_TIMEOUT", value_name = "TIME", default_value = "30m", value_parser = parse_duration)]
    pub idle_timeout: Duration,
    /// Maximum number of sessions
    #[arg(long, env = "TABWARDEN_MAX_SESSIONS", value_name = "N", default_value_t = 200,
        value_parser = clap::value_parser!(u32).range(1..))]
    pub max_sessions: u32,
    /// Maximum number of sessions for one key
    #[arg(long, env = "TABWARDEN_MAX_SESSIONS_PER_KEY", value_name = "N", default_value_t = 100,
        value_parser = clap::value_parser!(u32).range(1..))]
    pub max_sessions_per_key: u32,
}

impl SessionOptions {
    pub fn apply(self, config: &mut Config) {
        config.idle_timeout = self.idle_timeout;
        config.max_sessions = self.max_sessions as usize;
    }
}
