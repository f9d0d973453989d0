CREATE SCHEMA room;

-- Which player a device logs in as.
CREATE TABLE room.devices (
  -- SHA-256 of the secret, which is long and random, so it needs neither salt nor stretching.
  secret_hash bytea PRIMARY KEY,
  player_id text COLLATE "C" NOT NULL,
  -- A device from before its player's reset_at is refused.
  created_at timestamptz NOT NULL DEFAULT now(),
  last_login_at timestamptz DEFAULT now()
);
CREATE INDEX ON room.devices (player_id);

CREATE TABLE room.players (
  player_id text COLLATE "C" PRIMARY KEY,
  name text NOT NULL DEFAULT '',
  -- The process that made the latest join. Only it may write the position. Support ends a
  -- session by putting its own name here.
  node text NOT NULL DEFAULT '',
  -- The process that made the join before that.
  previous_node text NOT NULL DEFAULT '',
  -- Where the player last stood in the world. No cell means the map's start, and no map the game's.
  map_id integer,
  x integer,
  y integer,
  -- False for an id that only support has named.
  seen boolean NOT NULL DEFAULT false,
  banned_until timestamptz NOT NULL DEFAULT '-infinity',
  ban_reason text NOT NULL DEFAULT '',
  -- Tokens and devices from before this do not play.
  reset_at timestamptz NOT NULL DEFAULT '-infinity',
  -- A madang.support.v1.ErasureState.
  erasure integer NOT NULL DEFAULT 0
) WITH (fillfactor = 70);

-- Who did what to which player through SupportService.
CREATE TABLE room.actions (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  player_id text COLLATE "C" NOT NULL,
  -- A madang.support.v1.ActionKind.
  kind integer NOT NULL,
  actor text NOT NULL,
  reason text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  -- When the token or the ban ends; otherwise infinity.
  ends_at timestamptz NOT NULL
);
CREATE INDEX ON room.actions (player_id, id);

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
