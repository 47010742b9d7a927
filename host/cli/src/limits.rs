//! The limits on what a client may send. `docs/limits.md` states them.

/// One JSON-RPC message: an HTTP body, or a line on stdin.
pub const MAX_MESSAGE_BYTES: usize = 4 << 20;
/// How deeply the arrays and objects of one message may nest.
pub const MAX_JSON_DEPTH: usize = 64;
/// The items and fields of one message. Each takes far more memory than the two bytes of `0,`.
pub const MAX_JSON_VALUES: usize = 100_000;
/// One string among a tool's arguments, such as a script.
pub const MAX_STRING_BYTES: usize = 1 << 20;
/// The unanswered calls of one key.
pub const MAX_OPEN_CALLS: usize = 1_000;
/// The memory of those calls' arguments, and apart from that, of the bodies that a key is sending.
pub const MAX_QUEUED_BYTES: usize = 32 << 20;
/// The MCP connections that one key keeps. Many clients leave without closing theirs.
pub const MAX_CONNECTIONS: usize = 1_000;
