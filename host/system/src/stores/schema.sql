-- Format 1 of a plugin's store. The file's `user_version` is the format's number.

CREATE TABLE entries (
    -- Setting a key makes a new row, so this is the order in which the keys were last set.
    position INTEGER PRIMARY KEY,
    -- The SHA-256 of the key. An index on a long key would take a page for each.
    key_hash BLOB NOT NULL UNIQUE,
    -- The first 8 bytes of the value's SHA-256. SQLite does not notice damage inside a value.
    value_hash BLOB NOT NULL,
    -- Both are UTF-8, and may hold NUL.
    key BLOB NOT NULL,
    value BLOB NOT NULL
) STRICT;

-- The private sites that a client had been shown when it changed the entries.
CREATE TABLE private_origins (origin TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
