CREATE SCHEMA inventory;

-- Ids are compared as bytes: it is faster, and does not change with the system's locales.

-- A player's row is the lock on everything else of theirs in this schema.
CREATE TABLE inventory.players (
  player_id text COLLATE "C" PRIMARY KEY,
  -- Rises by one with each change.
  version bigint NOT NULL DEFAULT 0,
  -- Set together with the starting kit. A refused call leaves a row without it.
  created boolean NOT NULL DEFAULT false,
  -- An erased player's row stays, so that no late request can bring the player back.
  erased_at timestamptz,
  erased_by text,
  CHECK ((erased_at IS NULL) = (erased_by IS NULL))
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

-- Every change to a balance. Only erasing a player removes rows. The key is a player's history in
-- order.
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

-- How each request ended, so that a repeat ends the same way.
CREATE TABLE inventory.outcomes (
  player_id text COLLATE "C" NOT NULL,
  request_id text COLLATE "C" NOT NULL,
  -- SHA-256 of what was asked, which tells a repeat from another request with the same id.
  fingerprint bytea NOT NULL,
  -- The reason's name and its sentence, or NULL where the request was applied.
  refusal text,
  refusal_message text,
  -- The version of its ledger entries, or 0 where it has none.
  version bigint NOT NULL,
  -- Never pruned: a quest's claim, or a request that asked for it.
  kept boolean NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (player_id, request_id)
);

CREATE INDEX outcomes_to_prune ON inventory.outcomes (created_at) WHERE NOT kept;
