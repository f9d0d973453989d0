-- pg_dump of a database that release 0.2.0 wrote for the sample game. Never edit it.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA inventory;
CREATE SCHEMA madang;
CREATE SCHEMA quest;
CREATE SCHEMA room;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE inventory.balances (
    player_id text NOT NULL COLLATE pg_catalog."C",
    account text NOT NULL COLLATE pg_catalog."C",
    item_id integer NOT NULL,
    count bigint NOT NULL,
    CONSTRAINT balances_account_check CHECK ((account = ANY (ARRAY['bag'::text, 'worn'::text, 'mail'::text, 'exp'::text]))),
    CONSTRAINT balances_count_check CHECK ((count > 0))
)
WITH (fillfactor='80');
CREATE TABLE inventory.ledger (
    player_id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    line integer NOT NULL,
    account text NOT NULL COLLATE pg_catalog."C",
    item_id integer NOT NULL,
    delta bigint NOT NULL,
    request_id text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL,
    actor text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE inventory.outcomes (
    player_id text NOT NULL COLLATE pg_catalog."C",
    request_id text NOT NULL COLLATE pg_catalog."C",
    fingerprint bytea NOT NULL,
    refusal text,
    refusal_message text,
    version bigint NOT NULL,
    kept boolean NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE inventory.players (
    player_id text NOT NULL COLLATE pg_catalog."C",
    version bigint DEFAULT 0 NOT NULL,
    created boolean DEFAULT false NOT NULL,
    erased_at timestamp with time zone,
    erased_by text,
    CONSTRAINT players_check CHECK (((erased_at IS NULL) = (erased_by IS NULL)))
)
WITH (fillfactor='80');
CREATE TABLE madang.migrations (
    name text NOT NULL,
    checksum text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE quest.actions (
    player_id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    quest_id integer NOT NULL,
    actor text NOT NULL,
    reason text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    completions integer NOT NULL,
    before bytea NOT NULL,
    after bytea NOT NULL
);
CREATE TABLE quest.claims (
    player_id text NOT NULL COLLATE pg_catalog."C",
    quest_id integer NOT NULL,
    attempt integer NOT NULL,
    request bytea NOT NULL,
    claimed_at timestamp with time zone NOT NULL,
    outcome text NOT NULL COLLATE pg_catalog."C",
    refusal text NOT NULL,
    refusal_message text NOT NULL,
    version bigint NOT NULL,
    times_completed integer NOT NULL,
    CONSTRAINT claims_outcome_check CHECK ((outcome = ANY (ARRAY['pending'::text, 'paid'::text, 'refused'::text])))
);
CREATE TABLE quest.players (
    player_id text NOT NULL COLLATE pg_catalog."C",
    version bigint DEFAULT 0 NOT NULL,
    erased_at timestamp with time zone,
    erased_by text,
    CONSTRAINT players_check CHECK (((erased_at IS NULL) = (erased_by IS NULL)))
)
WITH (fillfactor='80');
CREATE TABLE quest.quests (
    player_id text NOT NULL COLLATE pg_catalog."C",
    quest_id integer NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    is_open boolean GENERATED ALWAYS AS ((state = ANY (ARRAY['active'::text, 'claiming'::text]))) STORED,
    version bigint NOT NULL,
    closed_version bigint GENERATED ALWAYS AS (
CASE
    WHEN (state <> ALL (ARRAY['active'::text, 'claiming'::text])) THEN version
    ELSE NULL::bigint
END) STORED,
    times_completed integer NOT NULL,
    attempt integer NOT NULL,
    progress bytea NOT NULL,
    accepted_at timestamp with time zone NOT NULL,
    completed_at timestamp with time zone,
    deadline timestamp with time zone,
    CONSTRAINT quests_state_check CHECK ((state = ANY (ARRAY['active'::text, 'claiming'::text, 'completed'::text, 'failed'::text, 'abandoned'::text])))
)
WITH (fillfactor='80');
CREATE TABLE quest.receipts (
    player_id text NOT NULL COLLATE pg_catalog."C",
    request_id text NOT NULL COLLATE pg_catalog."C",
    asked text NOT NULL,
    refusal text NOT NULL,
    refusal_message text NOT NULL,
    response bytea NOT NULL,
    quest_id integer NOT NULL,
    attempt integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE room.actions (
    id bigint NOT NULL,
    player_id text NOT NULL COLLATE pg_catalog."C",
    kind integer NOT NULL,
    actor text NOT NULL,
    reason text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    ends_at timestamp with time zone NOT NULL
);
ALTER TABLE room.actions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME room.actions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE room.debts (
    round_id text NOT NULL COLLATE pg_catalog."C",
    player_id text NOT NULL COLLATE pg_catalog."C",
    transactions bytea NOT NULL,
    events bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE room.devices (
    secret_hash bytea NOT NULL,
    player_id text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    last_login_at timestamp with time zone DEFAULT now()
);
CREATE TABLE room.players (
    player_id text NOT NULL COLLATE pg_catalog."C",
    name text DEFAULT ''::text NOT NULL,
    node text DEFAULT ''::text NOT NULL,
    previous_node text DEFAULT ''::text NOT NULL,
    map_id integer,
    x integer,
    y integer,
    seen boolean DEFAULT false NOT NULL,
    banned_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    ban_reason text DEFAULT ''::text NOT NULL,
    reset_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    erasure integer DEFAULT 0 NOT NULL,
    seated boolean DEFAULT false NOT NULL,
    left_at timestamp with time zone,
    hp integer,
    mp integer,
    step_wait_us bigint,
    cooling_skills integer[],
    cooling_us bigint[]
)
WITH (fillfactor='70');
INSERT INTO inventory.balances VALUES
	('ada', 'bag', 1, 1),
	('ada', 'worn', 2, 1),
	('ada', 'bag', 100, 1),
	('ada', 'worn', 102, 1),
	('ada', 'bag', 300, 1),
	('ada', 'bag', 301, 1),
	('ada', 'bag', 1000, 470),
	('ada', 'bag', 302, 2),
	('ada', 'bag', 101, 1),
	('ada', 'bag', 200, 7),
	('ada', 'bag', 201, 3),
	('ada', 'exp', 0, 609),
	('bo', 'bag', 201, 2),
	('bo', 'bag', 1000, 7);
INSERT INTO inventory.ledger VALUES
	('ada', 1, 1, 'bag', 201, 2, '', 'starting kit', 'madang/room', '2027-01-02 14:33:45.25134+00'),
	('ada', 2, 1, 'exp', 0, 5, 'room:4976673a5d02d592:5', 'kill monster 1', 'madang/room', '2027-01-02 14:33:47.110109+00'),
	('ada', 3, 1, 'bag', 300, 1, 'room:4976673a5d02d592:7', 'loot', 'madang/room', '2027-01-02 14:33:47.159993+00'),
	('ada', 4, 1, 'exp', 0, 5, 'room:4976673a5d02d592:8', 'kill monster 1', 'madang/room', '2027-01-02 14:33:47.562324+00'),
	('ada', 5, 1, 'bag', 300, 1, 'room:4976673a5d02d592:10', 'loot', 'madang/room', '2027-01-02 14:33:47.610361+00'),
	('ada', 6, 1, 'exp', 0, 5, 'room:4976673a5d02d592:11', 'kill monster 1', 'madang/room', '2027-01-02 14:33:47.95991+00'),
	('ada', 7, 1, 'bag', 300, 1, 'room:4976673a5d02d592:13', 'loot', 'madang/room', '2027-01-02 14:33:48.010212+00'),
	('ada', 8, 1, 'bag', 1000, 30, 'claim:1:1', 'quest 1', 'madang/quest', '2027-01-02 14:33:49.721698+00'),
	('ada', 8, 2, 'bag', 1, 1, 'claim:1:1', 'quest 1', 'madang/quest', '2027-01-02 14:33:49.721698+00'),
	('ada', 8, 3, 'exp', 0, 20, 'claim:1:1', 'quest 1', 'madang/quest', '2027-01-02 14:33:49.721698+00'),
	('ada', 9, 1, 'bag', 1, -1, 'room:4976673a5d02d592:16', 'equip', 'madang/room', '2027-01-02 14:33:49.810125+00'),
	('ada', 9, 2, 'worn', 1, 1, 'room:4976673a5d02d592:16', 'equip', 'madang/room', '2027-01-02 14:33:49.810125+00'),
	('ada', 10, 1, 'bag', 1000, 10, 'claim:2:1', 'quest 2', 'madang/quest', '2027-01-02 14:33:55.262484+00'),
	('ada', 10, 2, 'exp', 0, 15, 'claim:2:1', 'quest 2', 'madang/quest', '2027-01-02 14:33:55.262484+00'),
	('ada', 11, 1, 'exp', 0, 6, 'room:4976673a5d02d592:26', 'kill monster 2', 'madang/room', '2027-01-02 14:33:58.160034+00'),
	('ada', 12, 1, 'bag', 301, 1, 'room:4976673a5d02d592:28', 'loot', 'madang/room', '2027-01-02 14:33:58.210012+00'),
	('ada', 13, 1, 'exp', 0, 6, 'room:4976673a5d02d592:29', 'kill monster 2', 'madang/room', '2027-01-02 14:33:58.561393+00'),
	('ada', 14, 1, 'bag', 301, 1, 'room:4976673a5d02d592:31', 'loot', 'madang/room', '2027-01-02 14:33:58.610624+00'),
	('ada', 15, 1, 'exp', 0, 6, 'room:4976673a5d02d592:32', 'kill monster 2', 'madang/room', '2027-01-02 14:33:59.16319+00'),
	('ada', 16, 1, 'bag', 301, 1, 'room:4976673a5d02d592:34', 'loot', 'madang/room', '2027-01-02 14:33:59.211018+00'),
	('ada', 17, 1, 'bag', 301, -3, 'claim:3:1', 'quest 3', 'madang/quest', '2027-01-02 14:33:59.37486+00'),
	('ada', 17, 2, 'bag', 1000, 20, 'claim:3:1', 'quest 3', 'madang/quest', '2027-01-02 14:33:59.37486+00'),
	('ada', 17, 3, 'bag', 100, 1, 'claim:3:1', 'quest 3', 'madang/quest', '2027-01-02 14:33:59.37486+00'),
	('ada', 17, 4, 'exp', 0, 25, 'claim:3:1', 'quest 3', 'madang/quest', '2027-01-02 14:33:59.37486+00'),
	('ada', 18, 1, 'bag', 100, -1, 'room:4976673a5d02d592:36', 'equip', 'madang/room', '2027-01-02 14:33:59.459967+00'),
	('ada', 18, 2, 'worn', 100, 1, 'room:4976673a5d02d592:36', 'equip', 'madang/room', '2027-01-02 14:33:59.459967+00'),
	('ada', 19, 1, 'exp', 0, 15, 'room:4976673a5d02d592:38', 'kill monster 3', 'madang/room', '2027-01-02 14:34:00.763631+00'),
	('ada', 20, 1, 'bag', 200, 1, 'room:4976673a5d02d592:40', 'loot', 'madang/room', '2027-01-02 14:34:00.810067+00'),
	('ada', 21, 1, 'exp', 0, 15, 'room:4976673a5d02d592:41', 'kill monster 3', 'madang/room', '2027-01-02 14:34:01.511515+00'),
	('ada', 22, 1, 'bag', 200, 1, 'room:4976673a5d02d592:43', 'loot', 'madang/room', '2027-01-02 14:34:01.559916+00'),
	('ada', 23, 1, 'bag', 1000, 40, 'claim:4:1', 'quest 4', 'madang/quest', '2027-01-02 14:34:02.466215+00'),
	('ada', 23, 2, 'bag', 200, 3, 'claim:4:1', 'quest 4', 'madang/quest', '2027-01-02 14:34:02.466215+00'),
	('ada', 23, 3, 'exp', 0, 40, 'claim:4:1', 'quest 4', 'madang/quest', '2027-01-02 14:34:02.466215+00'),
	('ada', 24, 1, 'bag', 1000, 20, 'claim:5:1', 'quest 5', 'madang/quest', '2027-01-02 14:34:05.119308+00'),
	('ada', 24, 2, 'exp', 0, 20, 'claim:5:1', 'quest 5', 'madang/quest', '2027-01-02 14:34:05.119308+00'),
	('ada', 25, 1, 'exp', 0, 20, 'room:4976673a5d02d592:53', 'kill monster 4', 'madang/room', '2027-01-02 14:34:10.060698+00'),
	('ada', 26, 1, 'bag', 302, 1, 'room:4976673a5d02d592:55', 'loot', 'madang/room', '2027-01-02 14:34:10.109964+00'),
	('ada', 27, 1, 'exp', 0, 20, 'room:4976673a5d02d592:56', 'kill monster 4', 'madang/room', '2027-01-02 14:34:10.510206+00'),
	('ada', 28, 1, 'bag', 302, 1, 'room:4976673a5d02d592:58', 'loot', 'madang/room', '2027-01-02 14:34:10.559928+00'),
	('ada', 29, 1, 'bag', 302, -2, 'claim:6:1', 'quest 6', 'madang/quest', '2027-01-02 14:34:13.715264+00'),
	('ada', 29, 2, 'bag', 2, 1, 'claim:6:1', 'quest 6', 'madang/quest', '2027-01-02 14:34:13.715264+00'),
	('ada', 29, 3, 'exp', 0, 50, 'claim:6:1', 'quest 6', 'madang/quest', '2027-01-02 14:34:13.715264+00'),
	('ada', 30, 1, 'bag', 2, -1, 'room:4976673a5d02d592:62', 'equip', 'madang/room', '2027-01-02 14:34:13.810027+00'),
	('ada', 30, 2, 'worn', 2, 1, 'room:4976673a5d02d592:62', 'equip', 'madang/room', '2027-01-02 14:34:13.810027+00'),
	('ada', 30, 3, 'worn', 1, -1, 'room:4976673a5d02d592:62', 'equip', 'madang/room', '2027-01-02 14:34:13.810027+00'),
	('ada', 30, 4, 'bag', 1, 1, 'room:4976673a5d02d592:62', 'equip', 'madang/room', '2027-01-02 14:34:13.810027+00'),
	('ada', 31, 1, 'exp', 0, 60, 'room:4976673a5d02d592:68', 'kill monster 5', 'madang/room', '2027-01-02 14:34:19.56018+00'),
	('ada', 32, 1, 'bag', 1000, 50, 'room:4976673a5d02d592:70', 'loot', 'madang/room', '2027-01-02 14:34:19.610038+00'),
	('ada', 33, 1, 'bag', 1000, 200, 'claim:7:1', 'quest 7', 'madang/quest', '2027-01-02 14:34:24.268197+00'),
	('ada', 33, 2, 'bag', 102, 1, 'claim:7:1', 'quest 7', 'madang/quest', '2027-01-02 14:34:24.268197+00'),
	('ada', 33, 3, 'exp', 0, 100, 'claim:7:1', 'quest 7', 'madang/quest', '2027-01-02 14:34:24.268197+00'),
	('ada', 34, 1, 'bag', 102, -1, 'room:4976673a5d02d592:74', 'equip', 'madang/room', '2027-01-02 14:34:24.360081+00'),
	('ada', 34, 2, 'worn', 102, 1, 'room:4976673a5d02d592:74', 'equip', 'madang/room', '2027-01-02 14:34:24.360081+00'),
	('ada', 34, 3, 'worn', 100, -1, 'room:4976673a5d02d592:74', 'equip', 'madang/room', '2027-01-02 14:34:24.360081+00'),
	('ada', 34, 4, 'bag', 100, 1, 'room:4976673a5d02d592:74', 'equip', 'madang/room', '2027-01-02 14:34:24.360081+00'),
	('ada', 35, 1, 'bag', 300, -2, 'claim:8:1', 'quest 8', 'madang/quest', '2027-01-02 14:34:24.663167+00'),
	('ada', 35, 2, 'bag', 1000, 15, 'claim:8:1', 'quest 8', 'madang/quest', '2027-01-02 14:34:24.663167+00'),
	('ada', 35, 3, 'exp', 0, 5, 'claim:8:1', 'quest 8', 'madang/quest', '2027-01-02 14:34:24.663167+00'),
	('ada', 36, 1, 'bag', 1000, 15, 'claim:9:1', 'quest 9', 'madang/quest', '2027-01-02 14:34:27.161952+00'),
	('ada', 36, 2, 'exp', 0, 10, 'claim:9:1', 'quest 9', 'madang/quest', '2027-01-02 14:34:27.161952+00'),
	('ada', 37, 1, 'bag', 1000, 10, 'claim:10:1', 'quest 10', 'madang/quest', '2027-01-02 14:34:28.114223+00'),
	('ada', 37, 2, 'exp', 0, 5, 'claim:10:1', 'quest 10', 'madang/quest', '2027-01-02 14:34:28.114223+00'),
	('ada', 38, 1, 'exp', 0, 6, 'room:4976673a5d02d592:88', 'kill monster 2', 'madang/room', '2027-01-02 14:34:30.560334+00'),
	('ada', 39, 1, 'bag', 301, 1, 'room:4976673a5d02d592:90', 'loot', 'madang/room', '2027-01-02 14:34:30.61045+00'),
	('ada', 40, 1, 'bag', 1000, 10, 'claim:11:1', 'quest 11', 'madang/quest', '2027-01-02 14:34:30.818243+00'),
	('ada', 40, 2, 'exp', 0, 10, 'claim:11:1', 'quest 11', 'madang/quest', '2027-01-02 14:34:30.818243+00'),
	('ada', 41, 1, 'exp', 0, 60, 'room:4976673a5d02d592:95', 'kill monster 5', 'madang/room', '2027-01-02 14:34:34.510084+00'),
	('ada', 42, 1, 'bag', 1000, 50, 'room:4976673a5d02d592:97', 'loot', 'madang/room', '2027-01-02 14:34:34.560197+00'),
	('ada', 43, 1, 'exp', 0, 20, 'room:4976673a5d02d592:98', 'kill monster 4', 'madang/room', '2027-01-02 14:34:34.762226+00'),
	('ada', 44, 1, 'bag', 302, 1, 'room:4976673a5d02d592:100', 'loot', 'madang/room', '2027-01-02 14:34:34.810165+00'),
	('ada', 45, 1, 'exp', 0, 20, 'room:4976673a5d02d592:101', 'kill monster 4', 'madang/room', '2027-01-02 14:34:35.060228+00'),
	('ada', 46, 1, 'bag', 302, 1, 'room:4976673a5d02d592:103', 'loot', 'madang/room', '2027-01-02 14:34:35.110286+00'),
	('ada', 47, 1, 'bag', 200, 2, 'claim:12:1', 'quest 12', 'madang/quest', '2027-01-02 14:34:37.164783+00'),
	('ada', 47, 2, 'bag', 201, 1, 'claim:12:1', 'quest 12', 'madang/quest', '2027-01-02 14:34:37.164783+00'),
	('ada', 47, 3, 'bag', 101, 1, 'claim:12:1', 'quest 12', 'madang/quest', '2027-01-02 14:34:37.164783+00'),
	('ada', 47, 4, 'exp', 0, 40, 'claim:12:1', 'quest 12', 'madang/quest', '2027-01-02 14:34:37.164783+00'),
	('bo', 1, 1, 'bag', 201, 2, '', 'starting kit', 'cli', '2027-01-02 14:34:37.58514+00'),
	('bo', 2, 1, 'bag', 1000, 7, 'g1', 'gift', 'cli', '2027-01-02 14:34:37.58514+00');
INSERT INTO inventory.outcomes VALUES
	('ada', 'room:4976673a5d02d592:5', '\x93562ec601974af6852a146e1b971f53c5aa871b13f9eca1f6b79f465d9f1e6c', NULL, NULL, 2, false, '2027-01-02 14:33:47.110109+00'),
	('ada', 'room:4976673a5d02d592:7', '\x6903c5ac43dd502d47abc0660b0e2f0dea99f53d62c0c1c1311a3bbb67024318', NULL, NULL, 3, false, '2027-01-02 14:33:47.159993+00'),
	('ada', 'room:4976673a5d02d592:8', '\x93562ec601974af6852a146e1b971f53c5aa871b13f9eca1f6b79f465d9f1e6c', NULL, NULL, 4, false, '2027-01-02 14:33:47.562324+00'),
	('ada', 'room:4976673a5d02d592:10', '\x6903c5ac43dd502d47abc0660b0e2f0dea99f53d62c0c1c1311a3bbb67024318', NULL, NULL, 5, false, '2027-01-02 14:33:47.610361+00'),
	('ada', 'room:4976673a5d02d592:11', '\x93562ec601974af6852a146e1b971f53c5aa871b13f9eca1f6b79f465d9f1e6c', NULL, NULL, 6, false, '2027-01-02 14:33:47.95991+00'),
	('ada', 'room:4976673a5d02d592:13', '\x6903c5ac43dd502d47abc0660b0e2f0dea99f53d62c0c1c1311a3bbb67024318', NULL, NULL, 7, false, '2027-01-02 14:33:48.010212+00'),
	('ada', 'claim:1:1', '\x286ee4d3093871713dafac9f1f4379b23d8fbc7005e4c191feb7fa1cba9a4af0', NULL, NULL, 8, true, '2027-01-02 14:33:49.721698+00'),
	('ada', 'room:4976673a5d02d592:16', '\x6c771377d7aa3b8195a193a6d3b1105460feef6493017f7a7ed1c53e59463a85', NULL, NULL, 9, false, '2027-01-02 14:33:49.810125+00'),
	('ada', 'claim:2:1', '\x60d66779d1f962dd79df2f3066f5e26c1e42df885977f3e697f5d6ad43215f7d', NULL, NULL, 10, true, '2027-01-02 14:33:55.262484+00'),
	('ada', 'room:4976673a5d02d592:26', '\x261ca3b1ef342c56528519cc2e353cba5a4c0623042225dc978c4719b3e7ed7b', NULL, NULL, 11, false, '2027-01-02 14:33:58.160034+00'),
	('ada', 'room:4976673a5d02d592:28', '\xb81948f222b80d0f2f9bdeab6b31541dedd01e13741746021f2faeb717a19ee2', NULL, NULL, 12, false, '2027-01-02 14:33:58.210012+00'),
	('ada', 'room:4976673a5d02d592:29', '\x261ca3b1ef342c56528519cc2e353cba5a4c0623042225dc978c4719b3e7ed7b', NULL, NULL, 13, false, '2027-01-02 14:33:58.561393+00'),
	('ada', 'room:4976673a5d02d592:31', '\xb81948f222b80d0f2f9bdeab6b31541dedd01e13741746021f2faeb717a19ee2', NULL, NULL, 14, false, '2027-01-02 14:33:58.610624+00'),
	('ada', 'room:4976673a5d02d592:32', '\x261ca3b1ef342c56528519cc2e353cba5a4c0623042225dc978c4719b3e7ed7b', NULL, NULL, 15, false, '2027-01-02 14:33:59.16319+00'),
	('ada', 'room:4976673a5d02d592:34', '\xb81948f222b80d0f2f9bdeab6b31541dedd01e13741746021f2faeb717a19ee2', NULL, NULL, 16, false, '2027-01-02 14:33:59.211018+00'),
	('ada', 'claim:3:1', '\xa189c29d9dd787312c68bf12f64c01e3f36cb95cf86e0e5c5ebf61ec6fb711c6', NULL, NULL, 17, true, '2027-01-02 14:33:59.37486+00'),
	('ada', 'room:4976673a5d02d592:36', '\x14b8ff67398efcc789015aab35bde2f15a218b4e5cc06958b7649d51abac642f', NULL, NULL, 18, false, '2027-01-02 14:33:59.459967+00'),
	('ada', 'room:4976673a5d02d592:38', '\x050b2184096d4f72dfc0edcc431571f4f3773d6c4d493fd1f4241d807936f952', NULL, NULL, 19, false, '2027-01-02 14:34:00.763631+00'),
	('ada', 'room:4976673a5d02d592:40', '\x12bda90942d2657b1639a3d00f176f4c1c16023051ddc97ed4fa8e3b9fd2f9a6', NULL, NULL, 20, false, '2027-01-02 14:34:00.810067+00'),
	('ada', 'room:4976673a5d02d592:41', '\x050b2184096d4f72dfc0edcc431571f4f3773d6c4d493fd1f4241d807936f952', NULL, NULL, 21, false, '2027-01-02 14:34:01.511515+00'),
	('ada', 'room:4976673a5d02d592:43', '\x12bda90942d2657b1639a3d00f176f4c1c16023051ddc97ed4fa8e3b9fd2f9a6', NULL, NULL, 22, false, '2027-01-02 14:34:01.559916+00'),
	('ada', 'claim:4:1', '\x1c87b28905b2cd3cd7050c1bc50ad95ff182dc6203b422bab3008cdf5ad5de70', NULL, NULL, 23, true, '2027-01-02 14:34:02.466215+00'),
	('ada', 'claim:5:1', '\xbdc02d8c75477f6430b41da79908346aedf001420bb6d830c8a205e8dcc1a0ca', NULL, NULL, 24, true, '2027-01-02 14:34:05.119308+00'),
	('ada', 'room:4976673a5d02d592:53', '\xbeffd19f3d0f8494725ba8dd8c9e62d1f98c2a2a014f99f4f9d9b1ceb85aad79', NULL, NULL, 25, false, '2027-01-02 14:34:10.060698+00'),
	('ada', 'room:4976673a5d02d592:55', '\xca0d10329486e954d9417a86504f8b5320014eaf97b41adf7650cc45315b72ea', NULL, NULL, 26, false, '2027-01-02 14:34:10.109964+00'),
	('ada', 'room:4976673a5d02d592:56', '\xbeffd19f3d0f8494725ba8dd8c9e62d1f98c2a2a014f99f4f9d9b1ceb85aad79', NULL, NULL, 27, false, '2027-01-02 14:34:10.510206+00'),
	('ada', 'room:4976673a5d02d592:58', '\xca0d10329486e954d9417a86504f8b5320014eaf97b41adf7650cc45315b72ea', NULL, NULL, 28, false, '2027-01-02 14:34:10.559928+00'),
	('ada', 'claim:6:1', '\xd0cddf7d42920ef5a5f0b8a1fbc1281e4f43ca641fb9ad380ef1613f518ae55e', NULL, NULL, 29, true, '2027-01-02 14:34:13.715264+00'),
	('ada', 'room:4976673a5d02d592:62', '\x96c3f83821b3786c535812910ea5047434578e24a08fce3d02bc897527b62734', NULL, NULL, 30, false, '2027-01-02 14:34:13.810027+00'),
	('ada', 'room:4976673a5d02d592:68', '\x0362c881035279f5b2e91b4d538d8f7b0036ee15b5286c65ac7d91b354e361d4', NULL, NULL, 31, false, '2027-01-02 14:34:19.56018+00'),
	('ada', 'room:4976673a5d02d592:70', '\x97d7b6aa2dfb52e2c5f3554fd696c087122df3225463d5987464351da33b3546', NULL, NULL, 32, false, '2027-01-02 14:34:19.610038+00'),
	('ada', 'claim:7:1', '\x076ee6ab813a8a96bfa2d2f348eff4b2ea773ed4062d1aab8ec84ac67ca44b5c', NULL, NULL, 33, true, '2027-01-02 14:34:24.268197+00'),
	('ada', 'room:4976673a5d02d592:74', '\xe21ae022fc5622541e0396f911a47c5e906f79e3f8c8e2ade6ee400d0bbd9d3f', NULL, NULL, 34, false, '2027-01-02 14:34:24.360081+00'),
	('ada', 'claim:8:1', '\x88536c9dcda7d84bc444cddc713da98a58490f047fc4ec9bd0fab863338559b6', NULL, NULL, 35, true, '2027-01-02 14:34:24.663167+00'),
	('ada', 'claim:9:1', '\x0603e995546989d06724b2bb53c2c3e3f2a39f2d777e31c4b84859827cf6aec2', NULL, NULL, 36, true, '2027-01-02 14:34:27.161952+00'),
	('ada', 'claim:10:1', '\xb50c58a1c2c872cbb8be6ea2096038759235bbea6f80be320c98b2464790f6d9', NULL, NULL, 37, true, '2027-01-02 14:34:28.114223+00'),
	('ada', 'room:4976673a5d02d592:88', '\x261ca3b1ef342c56528519cc2e353cba5a4c0623042225dc978c4719b3e7ed7b', NULL, NULL, 38, false, '2027-01-02 14:34:30.560334+00'),
	('ada', 'room:4976673a5d02d592:90', '\xb81948f222b80d0f2f9bdeab6b31541dedd01e13741746021f2faeb717a19ee2', NULL, NULL, 39, false, '2027-01-02 14:34:30.61045+00'),
	('ada', 'claim:11:1', '\x5cc1ccbac0e9763eea42df024ee5a83972d3f1856f49d472968b0c828e1b2821', NULL, NULL, 40, true, '2027-01-02 14:34:30.818243+00'),
	('ada', 'room:4976673a5d02d592:95', '\x0362c881035279f5b2e91b4d538d8f7b0036ee15b5286c65ac7d91b354e361d4', NULL, NULL, 41, false, '2027-01-02 14:34:34.510084+00'),
	('ada', 'room:4976673a5d02d592:97', '\x97d7b6aa2dfb52e2c5f3554fd696c087122df3225463d5987464351da33b3546', NULL, NULL, 42, false, '2027-01-02 14:34:34.560197+00'),
	('ada', 'room:4976673a5d02d592:98', '\xbeffd19f3d0f8494725ba8dd8c9e62d1f98c2a2a014f99f4f9d9b1ceb85aad79', NULL, NULL, 43, false, '2027-01-02 14:34:34.762226+00'),
	('ada', 'room:4976673a5d02d592:100', '\xca0d10329486e954d9417a86504f8b5320014eaf97b41adf7650cc45315b72ea', NULL, NULL, 44, false, '2027-01-02 14:34:34.810165+00'),
	('ada', 'room:4976673a5d02d592:101', '\xbeffd19f3d0f8494725ba8dd8c9e62d1f98c2a2a014f99f4f9d9b1ceb85aad79', NULL, NULL, 45, false, '2027-01-02 14:34:35.060228+00'),
	('ada', 'room:4976673a5d02d592:103', '\xca0d10329486e954d9417a86504f8b5320014eaf97b41adf7650cc45315b72ea', NULL, NULL, 46, false, '2027-01-02 14:34:35.110286+00'),
	('ada', 'claim:12:1', '\x9906e587d1a1c98c423903e4576025908d68424c56969c6b31bd2a46fdf706f9', NULL, NULL, 47, true, '2027-01-02 14:34:37.164783+00'),
	('bo', 'g1', '\xc48ff7a74f5609c8cc33ae03c99058bb20203cab344ff92d46107cbdb5c98478', NULL, NULL, 2, false, '2027-01-02 14:34:37.58514+00');
INSERT INTO inventory.players VALUES
	('ada', 47, true, NULL, NULL),
	('bo', 2, true, NULL, NULL);
INSERT INTO madang.migrations VALUES
	('0001_inventory', 'c230b6b73c420ce5959303b5d9eeadab0d93b85cadb41cd4eeb0e632c70f6e9b', '2027-01-02 14:33:43.480862+00'),
	('0002_quest', 'fc43365e24faf2a25418c985ab366222fba2a8bb33c4099fcd5d44fb78690b29', '2027-01-02 14:33:43.480862+00'),
	('0003_room', '8ca0b84b142d19749d3e2850deeec6dc3c0a77be626a2b1addeffb636debcefc', '2027-01-02 14:33:43.480862+00'),
	('0004_room_handover', '07c87b7c653dd8c3da2ce74020a022185a1a7d28baa4dce71ec50653c2909975', '2027-01-02 14:33:43.480862+00'),
	('0005_quest_clocks', 'ec2979d8ccfe03e7ea9180b00fa3a5854622a86b13b36b5be82cf2bb82114ec7', '2027-01-02 14:33:43.480862+00');
INSERT INTO quest.claims VALUES
	('ada', 1, 1, '\x0a036164611209636c61696d3a313a311a07717565737420312a0508e807101e2a040801100130143801', '2027-01-02 14:33:49.710846+00', 'paid', '', '', 6, 1),
	('ada', 2, 1, '\x0a036164611209636c61696d3a323a311a07717565737420322a0508e807100a300f3801', '2027-01-02 14:33:55.260735+00', 'paid', '', '', 10, 1),
	('ada', 3, 1, '\x0a036164611209636c61696d3a333a311a0771756573742033220508ad0210032a0508e80710142a040864100130193801', '2027-01-02 14:33:59.366988+00', 'paid', '', '', 13, 1),
	('ada', 4, 1, '\x0a036164611209636c61696d3a343a311a07717565737420342a0508e80710282a0508c801100330283801', '2027-01-02 14:34:02.460701+00', 'paid', '', '', 18, 1),
	('ada', 5, 1, '\x0a036164611209636c61696d3a353a311a07717565737420352a0508e807101430143801', '2027-01-02 14:34:05.110649+00', 'paid', '', '', 22, 1),
	('ada', 6, 1, '\x0a036164611209636c61696d3a363a311a0771756573742036220508ae0210022a040802100130323801', '2027-01-02 14:34:13.713003+00', 'paid', '', '', 25, 1),
	('ada', 7, 1, '\x0a036164611209636c61696d3a373a311a07717565737420372a0608e80710c8012a040866100130643801', '2027-01-02 14:34:24.263745+00', 'paid', '', '', 29, 1),
	('ada', 8, 1, '\x0a036164611209636c61696d3a383a311a0771756573742038220508ac0210022a0508e807100f30053801', '2027-01-02 14:34:24.661619+00', 'paid', '', '', 32, 1),
	('ada', 9, 1, '\x0a036164611209636c61696d3a393a311a07717565737420392a0508e807100f300a3801', '2027-01-02 14:34:27.160377+00', 'paid', '', '', 38, 1),
	('ada', 10, 1, '\x0a03616461120a636c61696d3a31303a311a0871756573742031302a0508e807100a30053801', '2027-01-02 14:34:28.111236+00', 'paid', '', '', 42, 1),
	('ada', 11, 1, '\x0a03616461120a636c61696d3a31313a311a0871756573742031312a0508e807100a300a3801', '2027-01-02 14:34:30.813919+00', 'paid', '', '', 47, 1),
	('ada', 12, 1, '\x0a03616461120a636c61696d3a31323a311a0871756573742031322a0508c80110022a0508c90110012a040865100130283801', '2027-01-02 14:34:37.160867+00', 'paid', '', '', 51, 1);
INSERT INTO quest.players VALUES
	('ada', 51, NULL, NULL),
	('bo', 2, NULL, NULL);
INSERT INTO quest.quests VALUES
	('ada', 1, 'completed', DEFAULT, 6, DEFAULT, 1, 1, '\x', '2027-01-02 14:33:45.461394+00', '2027-01-02 14:33:49.710846+00', NULL),
	('ada', 2, 'completed', DEFAULT, 10, DEFAULT, 1, 1, '\x', '2027-01-02 14:33:50.014187+00', '2027-01-02 14:33:55.260735+00', NULL),
	('ada', 3, 'completed', DEFAULT, 13, DEFAULT, 1, 1, '\x', '2027-01-02 14:33:57.361843+00', '2027-01-02 14:33:59.366988+00', NULL),
	('ada', 4, 'completed', DEFAULT, 18, DEFAULT, 1, 1, '\x', '2027-01-02 14:33:59.666888+00', '2027-01-02 14:34:02.460701+00', NULL),
	('ada', 5, 'completed', DEFAULT, 22, DEFAULT, 1, 1, '\x', '2027-01-02 14:34:02.661872+00', '2027-01-02 14:34:05.110649+00', NULL),
	('ada', 6, 'completed', DEFAULT, 25, DEFAULT, 1, 1, '\x', '2027-01-02 14:34:06.661796+00', '2027-01-02 14:34:13.713003+00', NULL),
	('ada', 7, 'completed', DEFAULT, 29, DEFAULT, 1, 1, '\x', '2027-01-02 14:34:14.461949+00', '2027-01-02 14:34:24.263745+00', NULL),
	('ada', 8, 'completed', DEFAULT, 32, DEFAULT, 1, 1, '\x', '2027-01-02 14:34:24.564139+00', '2027-01-02 14:34:24.661619+00', NULL),
	('ada', 9, 'completed', DEFAULT, 38, DEFAULT, 1, 1, '\x', '2027-01-02 14:34:25.060686+00', '2027-01-02 14:34:27.160377+00', NULL),
	('ada', 10, 'completed', DEFAULT, 42, DEFAULT, 1, 1, '\x', '2027-01-02 14:34:27.360809+00', '2027-01-02 14:34:28.111236+00', NULL),
	('ada', 11, 'completed', DEFAULT, 47, DEFAULT, 1, 1, '\x', '2027-01-02 14:34:29.960837+00', '2027-01-02 14:34:30.813919+00', NULL),
	('ada', 12, 'completed', DEFAULT, 51, DEFAULT, 1, 1, '\x', '2027-01-02 14:34:31.010805+00', '2027-01-02 14:34:37.160867+00', NULL),
	('bo', 1, 'active', DEFAULT, 2, DEFAULT, 0, 0, '\x2206080110012002', '2027-01-02 14:34:37.399344+00', NULL, NULL);
INSERT INTO quest.receipts VALUES
	('ada', 'room:4976673a5d02d592:1', 'enter place 1', '', '', '\x', 0, 0, '2027-01-02 14:33:45.320911+00'),
	('ada', 'room:4976673a5d02d592:2', 'talk to NPC 1', '', '', '\x', 0, 0, '2027-01-02 14:33:45.389079+00'),
	('ada', 'room:4976673a5d02d592:3', 'accept quest 1 from NPC 1', '', '', '\x0a200801100122060801100128032a125468652052616469736820526f62626572731001', 0, 0, '2027-01-02 14:33:45.46008+00'),
	('ada', 'room:4976673a5d02d592:4', 'enter place 2', '', '', '\x', 0, 0, '2027-01-02 14:33:46.510179+00'),
	('ada', 'room:4976673a5d02d592:6', 'kill 1 of monster 1', '', '', '\x', 0, 0, '2027-01-02 14:33:47.114768+00'),
	('ada', 'room:4976673a5d02d592:9', 'kill 1 of monster 1', '', '', '\x', 0, 0, '2027-01-02 14:33:47.565517+00'),
	('ada', 'room:4976673a5d02d592:12', 'kill 1 of monster 1', '', '', '\x', 0, 0, '2027-01-02 14:33:47.969549+00'),
	('ada', 'room:4976673a5d02d592:14', 'enter place 1', '', '', '\x', 0, 0, '2027-01-02 14:33:48.910391+00'),
	('ada', 'room:4976673a5d02d592:15', 'turn in quest 1 to NPC 1', '', '', '\x', 1, 1, '2027-01-02 14:33:49.710272+00'),
	('ada', 'room:4976673a5d02d592:17', 'talk to NPC 1', '', '', '\x', 0, 0, '2027-01-02 14:33:49.912243+00'),
	('ada', 'room:4976673a5d02d592:18', 'accept quest 2 from NPC 1', '', '', '\x0a1f0802100122060803101528012a114e6f204472756d2c204e6f2044616e63651007', 0, 0, '2027-01-02 14:33:50.011061+00'),
	('ada', 'room:4976673a5d02d592:19', 'enter place 2', '', '', '\x', 0, 0, '2027-01-02 14:33:50.810523+00'),
	('ada', 'room:4976673a5d02d592:20', 'enter place 21', '', '', '\x', 0, 0, '2027-01-02 14:33:52.410298+00'),
	('ada', 'room:4976673a5d02d592:21', 'enter place 1', '', '', '\x', 0, 0, '2027-01-02 14:33:54.460371+00'),
	('ada', 'room:4976673a5d02d592:22', 'turn in quest 2 to NPC 1', '', '', '\x', 2, 1, '2027-01-02 14:33:55.259948+00'),
	('ada', 'room:4976673a5d02d592:23', 'enter place 2', '', '', '\x', 0, 0, '2027-01-02 14:33:56.159911+00'),
	('ada', 'room:4976673a5d02d592:24', 'accept quest 3 from NPC 4', '', '', '\x0a1e080310012207080210ad0228032a0f4c6f73696e67204869732048656164100b', 0, 0, '2027-01-02 14:33:57.360918+00'),
	('ada', 'room:4976673a5d02d592:25', 'enter place 21', '', '', '\x', 0, 0, '2027-01-02 14:33:57.510608+00'),
	('ada', 'room:4976673a5d02d592:27', 'kill 1 of monster 2', '', '', '\x', 0, 0, '2027-01-02 14:33:58.164173+00'),
	('ada', 'room:4976673a5d02d592:30', 'kill 1 of monster 2', '', '', '\x', 0, 0, '2027-01-02 14:33:58.565451+00'),
	('ada', 'room:4976673a5d02d592:33', 'kill 1 of monster 2', '', '', '\x', 0, 0, '2027-01-02 14:33:59.167645+00'),
	('ada', 'room:4976673a5d02d592:35', 'turn in quest 3 to NPC 4', '', '', '\x', 3, 1, '2027-01-02 14:33:59.36423+00'),
	('ada', 'room:4976673a5d02d592:37', 'accept quest 4 from NPC 4', '', '', '\x0a1d0804100122060801100328022a0f416e204974636820546f6f20466172100e', 0, 0, '2027-01-02 14:33:59.666245+00'),
	('ada', 'room:4976673a5d02d592:39', 'kill 1 of monster 3', '', '', '\x', 0, 0, '2027-01-02 14:34:00.766812+00'),
	('ada', 'room:4976673a5d02d592:42', 'kill 1 of monster 3', '', '', '\x', 0, 0, '2027-01-02 14:34:01.516629+00'),
	('ada', 'room:4976673a5d02d592:44', 'turn in quest 4 to NPC 4', '', '', '\x', 4, 1, '2027-01-02 14:34:02.460157+00'),
	('ada', 'room:4976673a5d02d592:45', 'accept quest 5 from NPC 4', '', '', '\x0a1f0805100122060803100328012a11426f6f6d2c20426f6f6d2c20536e6966661013', 0, 0, '2027-01-02 14:34:02.661035+00'),
	('ada', 'room:4976673a5d02d592:46', 'enter place 3', '', '', '\x', 0, 0, '2027-01-02 14:34:03.860158+00'),
	('ada', 'room:4976673a5d02d592:47', 'enter place 2', '', '', '\x', 0, 0, '2027-01-02 14:34:04.210265+00'),
	('ada', 'room:4976673a5d02d592:48', 'turn in quest 5 to NPC 4', '', '', '\x', 5, 1, '2027-01-02 14:34:05.110025+00'),
	('ada', 'room:4976673a5d02d592:49', 'enter place 1', '', '', '\x', 0, 0, '2027-01-02 14:34:06.460317+00'),
	('ada', 'room:4976673a5d02d592:50', 'accept quest 6 from NPC 2', '', '', '\x0a25080610012207080210ae0228022a16412046697265205468617420576f6e27742053756c6b1017', 0, 0, '2027-01-02 14:34:06.661189+00'),
	('ada', 'room:4976673a5d02d592:51', 'enter place 2', '', '', '\x', 0, 0, '2027-01-02 14:34:06.960269+00'),
	('ada', 'room:4976673a5d02d592:52', 'enter place 3', '', '', '\x', 0, 0, '2027-01-02 14:34:09.21043+00'),
	('ada', 'room:4976673a5d02d592:54', 'kill 1 of monster 4', '', '', '\x', 0, 0, '2027-01-02 14:34:10.074087+00'),
	('ada', 'room:4976673a5d02d592:57', 'kill 1 of monster 4', '', '', '\x', 0, 0, '2027-01-02 14:34:10.515771+00'),
	('ada', 'room:4976673a5d02d592:59', 'enter place 2', '', '', '\x', 0, 0, '2027-01-02 14:34:11.310223+00'),
	('ada', 'room:4976673a5d02d592:60', 'enter place 1', '', '', '\x', 0, 0, '2027-01-02 14:34:13.610143+00'),
	('ada', 'room:4976673a5d02d592:61', 'turn in quest 6 to NPC 2', '', '', '\x', 6, 1, '2027-01-02 14:34:13.71162+00'),
	('ada', 'room:4976673a5d02d592:63', 'talk to NPC 1', '', '', '\x', 0, 0, '2027-01-02 14:34:14.373988+00'),
	('ada', 'room:4976673a5d02d592:64', 'accept quest 7 from NPC 1', '', '', '\x0a3e0807100122060801100528012a3054686520556e696e76697465642047756573742028ecb488eb8c80ebb09beca78020ebaabbed959c20ec8690eb8b9829101a', 0, 0, '2027-01-02 14:34:14.461232+00'),
	('ada', 'room:4976673a5d02d592:65', 'enter place 2', '', '', '\x', 0, 0, '2027-01-02 14:34:15.211414+00'),
	('ada', 'room:4976673a5d02d592:66', 'enter place 3', '', '', '\x', 0, 0, '2027-01-02 14:34:17.460174+00'),
	('ada', 'room:4976673a5d02d592:67', 'enter place 31', '', '', '\x', 0, 0, '2027-01-02 14:34:18.560424+00'),
	('ada', 'room:4976673a5d02d592:69', 'kill 1 of monster 5', '', '', '\x', 0, 0, '2027-01-02 14:34:19.572197+00'),
	('ada', 'room:4976673a5d02d592:71', 'enter place 2', '', '', '\x', 0, 0, '2027-01-02 14:34:21.260892+00'),
	('ada', 'room:4976673a5d02d592:72', 'enter place 1', '', '', '\x', 0, 0, '2027-01-02 14:34:23.559994+00'),
	('ada', 'room:4976673a5d02d592:73', 'turn in quest 7 to NPC 1', '', '', '\x', 7, 1, '2027-01-02 14:34:24.262282+00'),
	('ada', 'room:4976673a5d02d592:75', 'accept quest 8 from NPC 3', '', '', '\x0a28080810022209080210ac02200228022a17eab98deb9190eab8b020eb8bb4eab7b8eb8a9420eb82a0101e', 0, 0, '2027-01-02 14:34:24.562907+00'),
	('ada', 'room:4976673a5d02d592:76', 'turn in quest 8 to NPC 3', '', '', '\x', 8, 1, '2027-01-02 14:34:24.660958+00'),
	('ada', 'room:4976673a5d02d592:77', 'accept quest 9 from NPC 2', '', '', '\x0a2908091001221208051a0c666972655f7075745f6f757428032a0f537061726b732057696c6c20466c791021', 0, 0, '2027-01-02 14:34:25.059991+00'),
	('ada', 'room:4976673a5d02d592:78', 'cause 1 of event fire_put_out', '', '', '\x', 0, 0, '2027-01-02 14:34:25.660074+00'),
	('ada', 'room:4976673a5d02d592:79', 'cause 1 of event fire_put_out', '', '', '\x', 0, 0, '2027-01-02 14:34:25.664508+00'),
	('ada', 'room:4976673a5d02d592:80', 'cause 1 of event fire_put_out', '', '', '\x', 0, 0, '2027-01-02 14:34:26.660104+00'),
	('ada', 'room:4976673a5d02d592:81', 'turn in quest 9 to NPC 2', '', '', '\x', 9, 1, '2027-01-02 14:34:27.159856+00'),
	('ada', 'room:4976673a5d02d592:82', 'accept quest 10 from NPC 3', '', '', '\x0a33080a100122060804100128012a1e5768696c65204974277320486f742028ed98b8eb96a120ebb0b0eb8bac2930c08bd6b6ad341027', 0, 0, '2027-01-02 14:34:27.360148+00'),
	('ada', 'room:4976673a5d02d592:83', 'talk to NPC 1', '', '', '\x', 0, 0, '2027-01-02 14:34:27.711204+00'),
	('ada', 'room:4976673a5d02d592:84', 'turn in quest 10 to NPC 2', '', '', '\x', 10, 1, '2027-01-02 14:34:28.110703+00'),
	('ada', 'room:4976673a5d02d592:85', 'enter place 2', '', '', '\x', 0, 0, '2027-01-02 14:34:28.910079+00'),
	('ada', 'room:4976673a5d02d592:86', 'accept quest 11 from NPC 4', '', '', '\x0a26080b1001220608031015280122060801100228012a10546865204461696c7920526f756e6473102b', 0, 0, '2027-01-02 14:34:29.960082+00'),
	('ada', 'room:4976673a5d02d592:87', 'enter place 21', '', '', '\x', 0, 0, '2027-01-02 14:34:30.110008+00'),
	('ada', 'room:4976673a5d02d592:89', 'kill 1 of monster 2', '', '', '\x', 0, 0, '2027-01-02 14:34:30.564119+00'),
	('ada', 'room:4976673a5d02d592:91', 'turn in quest 11 to NPC 4', '', '', '\x', 11, 1, '2027-01-02 14:34:30.810108+00'),
	('ada', 'room:4976673a5d02d592:92', 'accept quest 12 from NPC 4', '', '', '\x0a2f080c100122060801100528012a2142657374206f662046696674792d54776f2028ec94a8eba68420ed959ced8c90291030', 0, 0, '2027-01-02 14:34:31.010134+00'),
	('ada', 'room:4976673a5d02d592:93', 'enter place 3', '', '', '\x', 0, 0, '2027-01-02 14:34:32.459997+00'),
	('ada', 'room:4976673a5d02d592:94', 'enter place 31', '', '', '\x', 0, 0, '2027-01-02 14:34:33.510264+00'),
	('ada', 'room:4976673a5d02d592:96', 'kill 1 of monster 5', '', '', '\x', 0, 0, '2027-01-02 14:34:34.518838+00'),
	('ada', 'room:4976673a5d02d592:99', 'kill 1 of monster 4', '', '', '\x', 0, 0, '2027-01-02 14:34:34.76934+00'),
	('ada', 'room:4976673a5d02d592:102', 'kill 1 of monster 4', '', '', '\x', 0, 0, '2027-01-02 14:34:35.063891+00'),
	('ada', 'room:4976673a5d02d592:104', 'enter place 2', '', '', '\x', 0, 0, '2027-01-02 14:34:36.260272+00'),
	('ada', 'room:4976673a5d02d592:105', 'turn in quest 12 to NPC 4 for item 101', '', '', '\x', 12, 1, '2027-01-02 14:34:37.160258+00'),
	('bo', 'k1', 'kill 2 of monster 1', '', '', '\x', 0, 0, '2027-01-02 14:34:37.482099+00');
INSERT INTO room.devices VALUES
	('\x60332f3c5085a15edce4c753fa7864e1456d6d518647b2e515f739c595cd58a8', 'p1385392150a11139', '2027-01-02 14:34:37.757659+00', '2027-01-02 14:34:37.757659+00');
INSERT INTO room.players VALUES
	('ada', '', '4976673a5d02d592', '', 2, 14, 7, true, '-infinity', '', '-infinity', 0, false, '2027-01-02 14:34:37.264361+00', 267, 45, -49955, '{3,4,1,2}', '{-1349969,11800026,-2049997,-1450003}'),
	('p1385392150a11139', '', '', '', NULL, NULL, NULL, true, '-infinity', '', '-infinity', 0, false, NULL, NULL, NULL, NULL, NULL, NULL);
SELECT pg_catalog.setval('room.actions_id_seq', 1, false);
ALTER TABLE ONLY inventory.balances
    ADD CONSTRAINT balances_pkey PRIMARY KEY (player_id, account, item_id);
ALTER TABLE ONLY inventory.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (player_id, version, line);
ALTER TABLE ONLY inventory.outcomes
    ADD CONSTRAINT outcomes_pkey PRIMARY KEY (player_id, request_id);
ALTER TABLE ONLY inventory.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY madang.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY quest.actions
    ADD CONSTRAINT actions_pkey PRIMARY KEY (player_id, version);
ALTER TABLE ONLY quest.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (player_id, quest_id, attempt);
ALTER TABLE ONLY quest.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY quest.quests
    ADD CONSTRAINT quests_pkey PRIMARY KEY (player_id, quest_id);
ALTER TABLE ONLY quest.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (player_id, request_id);
ALTER TABLE ONLY room.actions
    ADD CONSTRAINT actions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY room.debts
    ADD CONSTRAINT debts_pkey PRIMARY KEY (round_id, player_id);
ALTER TABLE ONLY room.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (secret_hash);
ALTER TABLE ONLY room.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (player_id);
CREATE INDEX outcomes_to_prune ON inventory.outcomes USING btree (created_at) WHERE (NOT kept);
CREATE INDEX closed_quests ON quest.quests USING btree (player_id, closed_version) WHERE (NOT is_open);
CREATE INDEX open_quests ON quest.quests USING btree (player_id) WHERE is_open;
CREATE INDEX pending_claims ON quest.claims USING btree (player_id, quest_id) WHERE (outcome = 'pending'::text);
CREATE INDEX receipts_to_prune ON quest.receipts USING btree (created_at);
CREATE INDEX running_clocks ON quest.quests USING btree (deadline) WHERE (is_open AND (deadline IS NOT NULL));
CREATE INDEX actions_player_id_id_idx ON room.actions USING btree (player_id, id);
CREATE INDEX debts_created_at_idx ON room.debts USING btree (created_at);
CREATE INDEX devices_player_id_idx ON room.devices USING btree (player_id);
