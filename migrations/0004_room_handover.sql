ALTER TABLE room.players
  -- Whether `node` still has a seat for the player, so that a join elsewhere is sent there.
  ADD COLUMN seated boolean NOT NULL DEFAULT false,
  -- What the player had on last leaving the world, so that coming back on any node heals nothing.
  ADD COLUMN left_at timestamptz,
  ADD COLUMN hp integer,
  ADD COLUMN mp integer,
  -- These waits count from left_at.
  ADD COLUMN step_wait_us bigint,
  ADD COLUMN cooling_skills integer[],
  ADD COLUMN cooling_us bigint[];
