CREATE SCHEMA quest;

-- A player's row is the lock on everything else of theirs in this schema.
CREATE TABLE quest.players (
  player_id text COLLATE "C" PRIMARY KEY,
  -- Rises with each change to the player's quests.
  version bigint NOT NULL DEFAULT 0,
  -- An erased player's row stays, so that no late request can bring the player back.
  erased_at timestamptz,
  erased_by text,
  CHECK ((erased_at IS NULL) = (erased_by IS NULL))
) WITH (fillfactor = 80);

-- One row for each quest that a player has ever accepted. "Ready" is worked out, never stored.
CREATE TABLE quest.quests (
  player_id text COLLATE "C" NOT NULL,
  quest_id integer NOT NULL,
  state text COLLATE "C" NOT NULL
    CHECK (state IN ('active', 'claiming', 'completed', 'failed', 'abandoned')),
  is_open boolean GENERATED ALWAYS AS (state IN ('active', 'claiming')) STORED,
  -- The player's version just after this row last changed.
  version bigint NOT NULL,
  -- Indexed in place of the version, so that counting a kill writes to no index.
  closed_version bigint GENERATED ALWAYS AS (
    CASE WHEN state NOT IN ('active', 'claiming') THEN version END) STORED,
  -- Equals the number of its paid claims, plus what its actions added.
  times_completed integer NOT NULL,
  -- The number of its latest claim, which is pending exactly while the state is 'claiming'.
  attempt integer NOT NULL,
  -- A madang.quest.v1.QuestProgress that holds only the goals' kinds, targets and counts.
  progress bytea NOT NULL,
  accepted_at timestamptz NOT NULL,
  -- When the latest paid claim was made. Resets count from it.
  completed_at timestamptz,
  -- Fixed at the accept, so that an edit of the content moves no running clock.
  deadline timestamptz,
  PRIMARY KEY (player_id, quest_id)
) WITH (fillfactor = 80);

-- Calls load a player's open quests, and of the others only those that they name.
CREATE INDEX open_quests ON quest.quests (player_id) WHERE is_open;
-- Watch loads those that have ended since its last message.
CREATE INDEX closed_quests ON quest.quests (player_id, closed_version) WHERE NOT is_open;
CREATE INDEX running_clocks ON quest.quests (deadline)
  WHERE state = 'active' AND deadline IS NOT NULL;

-- Every turn-in that passed its checks. Rows are never pruned. The inventory service knows a claim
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
-- They are pruned after 30 days.
CREATE TABLE quest.receipts (
  player_id text COLLATE "C" NOT NULL,
  request_id text COLLATE "C" NOT NULL,
  -- What was asked, in words, which tells a repeat from another request with the same id.
  asked text NOT NULL,
  -- The reason's name and its sentence. Empty unless refused.
  refusal text NOT NULL,
  refusal_message text NOT NULL,
  -- The response to any command but a turn-in.
  response bytea NOT NULL,
  -- The claim that answers a turn-in. Otherwise 0.
  quest_id integer NOT NULL,
  attempt integer NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (player_id, request_id)
);

CREATE INDEX receipts_to_prune ON quest.receipts (created_at);

-- Who overwrote which quest through SetQuestState. The key is a player's record in order.
CREATE TABLE quest.actions (
  player_id text COLLATE "C" NOT NULL,
  -- The player's version just after it.
  version bigint NOT NULL,
  quest_id integer NOT NULL,
  -- The name in the caller's token.
  actor text NOT NULL,
  reason text NOT NULL,
  created_at timestamptz NOT NULL,
  -- What it added to times_completed without paying. Negative where it took some away.
  completions integer NOT NULL,
  -- Each a madang.quest.v1.QuestProgress.
  before bytea NOT NULL,
  after bytea NOT NULL,
  PRIMARY KEY (player_id, version)
);
