// A log's parts as table rows, and back. The columns are in the order of the SQL in tables.cc.

#pragma once

#include "libs/postgres/values.h"
#include "services/quest/rules/log.h"

namespace madang::quest {

// Each puts a row into its player's log, which must be there.
void ReadPlayer(const postgres::Row& row, QuestLogs& logs);
void ReadEntry(const postgres::Row& row, QuestLogs& logs);
void ReadReceipt(const postgres::Row& row, QuestLogs& logs);
void ReadAction(const postgres::Row& row, QuestLogs& logs);

Claim ReadClaim(const postgres::Row& row);

// Each adds a row for whatever the log has marked unsaved.
void AddEntries(const QuestLog& log, postgres::Columns& rows);
void AddClaims(const QuestLog& log, postgres::Columns& rows);
void AddReceipts(const QuestLog& log, postgres::Columns& rows);
void AddActions(const QuestLog& log, postgres::Columns& rows);

}  // namespace madang::quest
