CREATE SCHEMA inventory;

-- Ids are compared as bytes: it is faster, and does not change with the system's locales.

-- A player's row is the lock on everything else of theirs in this schema.
CREATE TABLE inventory.players (
  player_id text COLLATE "C" PRIMARY KEY,
  -- Rises by one with each change.
  version bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 80);

-- Money is item 1000 in the bag. Experience is item 0 of the account 'exp'.
CREATE TABLE inventory.balances (
  player_id text COLLATE "C" NOT NULL,
  account text COLLATE "C" NOT NULL CHECK (account IN ('bag', 'worn', 'mail', 'exp')),
  item_id integer NOT NULL,
  -- A balance that reaches zero is deleted.
  count bigint NOT NULL CHECK (count > 0),
  PRIMARY KEY (player_id, account, item_id)
) WITH (fillfactor = 80);

-- Every change to a balance. Rows are only ever added, and the key is a player's history in order.
CREATE TABLE inventory.ledger (
  player_id text COLLATE "C" NOT NULL,
  -- The player's version after the change that this entry is part of.
  version bigint NOT NULL,
  line integer NOT NULL,
  account text COLLATE "C" NOT NULL,
  item_id integer NOT NULL,
  delta bigint NOT NULL,
  -- Empty for a call that was made without one.
  request_id text COLLATE "C" NOT NULL,
  reason text NOT NULL,
  -- The name in the caller's token.
  actor text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (player_id, version, line)
);

-- How each request ended, so that a repeat ends the same way. The outcomes of the quest service's
-- claims must be kept for ever.
CREATE TABLE inventory.outcomes (
  player_id text COLLATE "C" NOT NULL,
  request_id text COLLATE "C" NOT NULL,
  -- SHA-256 of what was asked, which tells a repeat from another request with the same id.
  fingerprint bytea NOT NULL,
  -- The reason's name and its sentence, or NULL where the request was applied.
  refusal text,
  refusal_message text,
  -- A madang.inventory.v1.TransactResponse that holds only `mailed`.
  receipt bytea NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (player_id, request_id)
);
