CREATE SCHEMA room;

-- Which player a device logs in as.
CREATE TABLE room.devices (
  -- SHA-256 of the secret, which is long and random, so it needs neither salt nor stretching.
  secret_hash bytea PRIMARY KEY,
  player_id text COLLATE "C" NOT NULL,
  last_login_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE room.players (
  player_id text COLLATE "C" PRIMARY KEY,
  name text NOT NULL,
  -- The process that made the latest join. Only it may write the position.
  node text NOT NULL,
  -- The process that made the join before that.
  previous_node text NOT NULL DEFAULT '',
  -- Where the player last stood in the world. No cell means the map's start, and no map the game's.
  map_id integer,
  x integer,
  y integer
) WITH (fillfactor = 70);

-- What finished rounds still owe. A row is written before the result is shown, and deleted once
-- both services have stored its requests.
CREATE TABLE room.debts (
  round_id text COLLATE "C" NOT NULL,
  player_id text COLLATE "C" NOT NULL,
  -- A madang.inventory.v1.BatchTransactRequest.
  transactions bytea NOT NULL,
  -- A madang.quest.v1.ReportEventsRequest.
  events bytea NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (round_id, player_id)
);
CREATE INDEX ON room.debts (created_at);
