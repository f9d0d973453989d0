CREATE SCHEMA quest;

-- A player's row is the lock on everything else of theirs in this schema.
CREATE TABLE quest.players (
  player_id text COLLATE "C" PRIMARY KEY,
  -- Rises with each change to the player's quests.
  version bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 80);

-- One row for each quest that a player has ever accepted. "Ready" is worked out, never stored.
CREATE TABLE quest.quests (
  player_id text COLLATE "C" NOT NULL,
  quest_id integer NOT NULL,
  state text COLLATE "C" NOT NULL
    CHECK (state IN ('active', 'claiming', 'completed', 'failed', 'abandoned')),
  is_open boolean GENERATED ALWAYS AS (state IN ('active', 'claiming')) STORED,
  -- Equals the number of its paid claims.
  times_completed integer NOT NULL,
  -- The number of its latest claim, which is pending exactly while the state is 'claiming'.
  attempt integer NOT NULL,
  -- A madang.quest.v1.QuestProgress that holds only the goals' kinds, targets and counts.
  progress bytea NOT NULL,
  accepted_at timestamptz NOT NULL,
  -- When the latest paid claim was made.
  completed_at timestamptz,
  PRIMARY KEY (player_id, quest_id)
) WITH (fillfactor = 80);

-- Calls load a player's open quests, and of the others only those that they name.
CREATE INDEX open_quests ON quest.quests (player_id) WHERE is_open;

-- Every turn-in that passed its checks. Rows are kept for ever. The inventory service knows a claim
-- by the request id 'claim:<quest_id>:<attempt>'.
CREATE TABLE quest.claims (
  player_id text COLLATE "C" NOT NULL,
  quest_id integer NOT NULL,
  -- Counts from 1 and never resets.
  attempt integer NOT NULL,
  -- The whole madang.inventory.v1.TransactRequest, which any replica can send again.
  request bytea NOT NULL,
  claimed_at timestamptz NOT NULL,
  outcome text COLLATE "C" NOT NULL CHECK (outcome IN ('pending', 'paid', 'refused')),
  -- The reason's name and its sentence. Empty unless refused.
  refusal text NOT NULL,
  refusal_message text NOT NULL,
  -- The player's version and the quest's count just after the claim ended. 0 while pending.
  version bigint NOT NULL,
  times_completed integer NOT NULL,
  PRIMARY KEY (player_id, quest_id, attempt)
);

CREATE INDEX pending_claims ON quest.claims (player_id, quest_id) WHERE outcome = 'pending';

-- The request ids of events and commands, and how each ended, so that a repeat ends the same way.
CREATE TABLE quest.receipts (
  player_id text COLLATE "C" NOT NULL,
  request_id text COLLATE "C" NOT NULL,
  -- What was asked, in words, which tells a repeat from another request with the same id.
  asked text NOT NULL,
  -- The reason's name and its sentence. Empty unless refused.
  refusal text NOT NULL,
  refusal_message text NOT NULL,
  -- The response to an accept or an abandon.
  response bytea NOT NULL,
  -- The claim that answers a turn-in. Otherwise 0.
  quest_id integer NOT NULL,
  attempt integer NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (player_id, request_id)
);
