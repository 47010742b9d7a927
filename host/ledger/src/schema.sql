-- Format version 1.

CREATE TABLE keys (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL COLLATE NOCASE,
    -- Counts the keys that have had this name, from 1.
    generation INTEGER NOT NULL,
    -- SHA-256 of the token.
    hash       BLOB NOT NULL UNIQUE,
    created    TEXT NOT NULL,
    revoked    TEXT,
    policy     TEXT,
    workspace  TEXT,
    output     TEXT,
    -- NULL is no limit.
    balance    INTEGER CHECK (balance >= 0)
) STRICT;

CREATE UNIQUE INDEX active_names ON keys (name) WHERE revoked IS NULL;

CREATE TABLE usage (
    key     INTEGER NOT NULL REFERENCES keys,
    -- The UTC date of the charge, which its refund shares.
    day     TEXT NOT NULL,
    calls   INTEGER NOT NULL,
    refunds INTEGER NOT NULL CHECK (refunds <= calls),
    PRIMARY KEY (key, day)
) STRICT, WITHOUT ROWID;
