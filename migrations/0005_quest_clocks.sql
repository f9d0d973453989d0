-- While no index names `state`, claiming a quest writes to none.
DROP INDEX quest.running_clocks;
CREATE INDEX running_clocks ON quest.quests (deadline) WHERE is_open AND deadline IS NOT NULL;
