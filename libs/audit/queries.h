// The audit's SQL.

#pragma once

namespace madang::audit {

struct Rule {
  const char* text;
  // What the rule is checked on: a name for the rows, and what follows FROM to count them.
  const char* unit;
  const char* checked_rows;
  // Selects one sentence for each violation.
  const char* find_violations;
};

inline constexpr Rule kRules[] = {
    {"each balance equals the sum of its ledger entries", "balances", "inventory.balances", R"(
      SELECT format('%s: %s item %s is %s and its entries add up to %s',
                    player_id, account, item_id, coalesce(count, 0), coalesce(total, 0))
      FROM inventory.balances
      FULL JOIN (SELECT player_id, account, item_id, sum(delta) AS total
                 FROM inventory.ledger GROUP BY 1, 2, 3) AS sums USING (player_id, account, item_id)
      WHERE coalesce(count, 0) <> coalesce(total, 0))"},

    {"no balance is negative, or ever was", "ledger entries", "inventory.ledger", R"(
      SELECT format('%s: %s item %s fell to %s', player_id, account, item_id, min(count))
      FROM (SELECT player_id, account, item_id, count FROM inventory.balances
            UNION ALL
            SELECT player_id, account, item_id,
                   sum(delta) OVER (PARTITION BY player_id, account, item_id ORDER BY version, line)
            FROM inventory.ledger) AS history
      WHERE count < 0 GROUP BY player_id, account, item_id)"},

    {"the ledger has each player's every change", "players", "inventory.players", R"(
      SELECT format('%s: has had %s changes and the ledger has %s, up to number %s', player_id,
                    coalesce(version, 0), coalesce(changes, 0), coalesce(latest, 0))
      FROM inventory.players
      FULL JOIN (SELECT player_id, count(DISTINCT version) AS changes, max(version) AS latest
                 FROM inventory.ledger GROUP BY 1) AS recorded USING (player_id)
      WHERE erased_at IS NULL AND (coalesce(version, 0) <> coalesce(changes, 0)
                                   OR coalesce(version, 0) <> coalesce(latest, 0)))"},

    {"a player who has had a change cannot get the starting kit again", "players",
     "inventory.players WHERE created", R"(
      SELECT format('%s: has had %s changes and still counts as new', player_id, version)
      FROM inventory.players WHERE version > 0 AND NOT created AND erased_at IS NULL)"},

    {"nothing is left of an erased player's inventory", "erased players",
     "inventory.players WHERE erased_at IS NOT NULL", R"(
      SELECT format('%s: was erased and still has %s', player_id, part)
      FROM inventory.players AS erased, LATERAL (
        SELECT 'balances' AS part FROM inventory.balances WHERE player_id = erased.player_id
        UNION SELECT 'ledger entries' FROM inventory.ledger WHERE player_id = erased.player_id
        UNION SELECT 'outcomes' FROM inventory.outcomes WHERE player_id = erased.player_id) AS parts
      WHERE erased_at IS NOT NULL)"},

    // Pruning frees an id after 30 days, so older entries need no outcome, except those of claims.
    {"no request was applied twice, after its refusal, or without an outcome", "requests",
     "inventory.outcomes", R"(
      SELECT format('%s: %s was applied %s time(s) and its outcome is %s', player_id, request_id,
                    times, CASE WHEN fingerprint IS NULL THEN 'missing'
                                ELSE coalesce(refusal, 'change ' || version) END)
      FROM (SELECT player_id, request_id, count(DISTINCT version) AS times, max(version) AS latest
            FROM inventory.ledger
            WHERE request_id LIKE 'claim:%'
               OR (request_id <> '' AND created_at > clock_timestamp() - interval '30 days')
            GROUP BY 1, 2) AS applied
      LEFT JOIN inventory.outcomes USING (player_id, request_id)
      WHERE times > 1 OR refusal IS NOT NULL OR version IS DISTINCT FROM latest)"},

    {"each completion has exactly one paid claim, or is on record as set", "quests", "quest.quests",
     R"(
      SELECT format('%s: quest %s is %s with %s completion(s) and %s paid claim(s), and %s were set',
                    player_id, quest_id, coalesce(state, 'missing'), coalesce(times_completed, 0),
                    coalesce(paid, 0), coalesce(added, 0))
      FROM quest.quests
      FULL JOIN (SELECT player_id, quest_id, count(*) AS paid FROM quest.claims
                 WHERE outcome = 'paid' GROUP BY 1, 2) AS claims USING (player_id, quest_id)
      FULL JOIN (SELECT player_id, quest_id, sum(completions) AS added FROM quest.actions
                 GROUP BY 1, 2) AS actions USING (player_id, quest_id)
      WHERE coalesce(times_completed, 0) <> coalesce(paid, 0) + coalesce(added, 0)
         OR (state = 'completed' AND times_completed < 1))"},

    {"nothing is left of an erased player's quests", "erased players",
     "quest.players WHERE erased_at IS NOT NULL", R"(
      SELECT format('%s: was erased and still has %s', player_id, part)
      FROM quest.players AS erased, LATERAL (
        SELECT 'quests' AS part FROM quest.quests WHERE player_id = erased.player_id
        UNION SELECT 'claims' FROM quest.claims WHERE player_id = erased.player_id
        UNION SELECT 'receipts' FROM quest.receipts WHERE player_id = erased.player_id
        UNION SELECT 'actions' FROM quest.actions WHERE player_id = erased.player_id) AS parts
      WHERE erased_at IS NOT NULL)"},

    {"a claim is in flight only as the latest attempt of a claiming quest", "claims in flight",
     "quest.claims WHERE outcome = 'pending'", R"(
      SELECT format('%s: quest %s is %s at attempt %s, its latest claim is %s and %s are pending',
                    player_id, quest_id, coalesce(state, 'missing'), coalesce(attempt, 0),
                    coalesce(latest, 0), coalesce(pending, '{}'))
      FROM quest.quests
      FULL JOIN (SELECT player_id, quest_id, max(attempt) AS latest,
                        array_agg(attempt) FILTER (WHERE outcome = 'pending') AS pending
                 FROM quest.claims GROUP BY 1, 2) AS claims USING (player_id, quest_id)
      WHERE coalesce(attempt, 0) <> coalesce(latest, 0)
         OR pending IS DISTINCT FROM CASE WHEN state = 'claiming' THEN ARRAY[attempt] END)"},

    // The services erase a player one after the other, so either may still have its half.
    {"both services agree on how each claim ended", "claims", "quest.claims", R"(
      SELECT format('%s: %s is %s in the quest service and %s in the inventory service', player_id,
                    request_id, coalesce(outcome, 'unknown'), coalesce(ended, 'unknown'))
      FROM (SELECT player_id, format('claim:%s:%s', quest_id, attempt) AS request_id, outcome
            FROM quest.claims
            WHERE NOT EXISTS (SELECT FROM inventory.players
                              WHERE player_id = claims.player_id AND erased_at IS NOT NULL)) AS claims
      FULL JOIN (SELECT player_id, request_id,
                        CASE WHEN refusal IS NULL THEN 'paid' ELSE 'refused' END AS ended
                 FROM inventory.outcomes WHERE request_id LIKE 'claim:%') AS outcomes
        USING (player_id, request_id)
      WHERE outcome IS DISTINCT FROM 'pending' AND outcome IS DISTINCT FROM ended
        AND NOT EXISTS (SELECT FROM quest.players
                        WHERE player_id = outcomes.player_id AND erased_at IS NOT NULL))"},

    {"no reward was paid without a claim", "reward entries",
     "inventory.ledger WHERE request_id LIKE 'claim:%'", R"(
      SELECT DISTINCT format('%s: %s is in the ledger and was never claimed', player_id, request_id)
      FROM inventory.ledger
      WHERE request_id LIKE 'claim:%' AND NOT EXISTS (
        SELECT FROM quest.claims WHERE claims.player_id = ledger.player_id
                                   AND format('claim:%s:%s', quest_id, attempt) = request_id)
        AND NOT EXISTS (SELECT FROM quest.players
                        WHERE player_id = ledger.player_id AND erased_at IS NOT NULL))"},
};

// For each claim: its player, request id and stored request, whether the inventory service applied
// it, and its ledger entries, such as "bag 1000 10,exp 0 5".
inline constexpr char kPayments[] = R"(
  WITH moved AS (
    SELECT player_id, request_id,
           string_agg(account || ' ' || item_id::text || ' ' || delta::text, ',') AS entries
    FROM inventory.ledger WHERE request_id LIKE 'claim:%' GROUP BY 1, 2)
  SELECT player_id, request_id, request, fingerprint IS NOT NULL AND refusal IS NULL,
         coalesce(entries, '')
  FROM (SELECT player_id, format('claim:%s:%s', quest_id, attempt) AS request_id, request
        FROM quest.claims) AS claims
  LEFT JOIN inventory.outcomes USING (player_id, request_id)
  LEFT JOIN moved USING (player_id, request_id))";

}  // namespace madang::audit
