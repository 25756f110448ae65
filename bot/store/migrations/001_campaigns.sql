CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL,
    name TEXT NOT NULL,
    -- The campaign of every channel that has not been given another.
    is_default INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX campaigns_by_server ON campaigns (server, is_default);

CREATE TABLE channels (
    server TEXT NOT NULL,
    channel TEXT NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (server, channel)
) WITHOUT ROWID;
CREATE INDEX channels_by_campaign ON channels (campaign);

-- One row for each character, roll, card and so on, so that a command reads only what it touches.
CREATE TABLE records (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    -- Copies from the JSON, for listing and look-up without reading it.
    name TEXT,
    folded TEXT,
    data TEXT NOT NULL,
    UNIQUE (campaign, kind, key)
);
CREATE INDEX records_by_name ON records (campaign, kind, folded, name, key)
    WHERE folded IS NOT NULL;

CREATE TABLE log (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    time INTEGER NOT NULL,
    member TEXT NOT NULL,
    member_name TEXT NOT NULL,
    command TEXT NOT NULL,
    text TEXT NOT NULL,
    dice TEXT NOT NULL,
    secret INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    PRIMARY KEY (campaign, number)
) WITHOUT ROWID;

-- The undo stack. The highest place is the newest change not yet undone.
CREATE TABLE changes (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    place INTEGER NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (campaign, place)
);

-- Interactions that were carried out, since Discord can deliver one twice.
CREATE TABLE receipts (interaction INTEGER PRIMARY KEY);

-- What the process remembers between starts, such as which commands Discord has.
CREATE TABLE memos (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Servers that removed the bot, and when. Their campaigns are deleted some time later.
CREATE TABLE departures (server TEXT PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;

-- Members who asked to be erased. Campaigns are gone through from `campaign` downwards, but for
-- those of the server in which they asked, which were done at once.
CREATE TABLE erasures (
    member TEXT PRIMARY KEY,
    server TEXT NOT NULL,
    campaign INTEGER NOT NULL
) WITHOUT ROWID;
