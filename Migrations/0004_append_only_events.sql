-- Events are no longer changed once they are stored. All that is derived from them moves to tables of its own.
-- Launches are derived again in the same transaction, which fills in what SQL can't.

DROP VIEW events;
DROP VIEW phases;
DROP TABLE late_step;
DROP INDEX unfinished_by_event;
DROP INDEX process_of_app;

-- Every event that has a process, under the process that its line named.
CREATE TABLE written_event (
  process INTEGER NOT NULL, ts INTEGER NOT NULL, rank INTEGER NOT NULL, hash INTEGER NOT NULL,
  form INTEGER NOT NULL, labels INTEGER NOT NULL, duration_ms REAL, url TEXT, detail TEXT, properties TEXT,
  event_id TEXT, source INTEGER NOT NULL, line INTEGER NOT NULL, written_clock INTEGER, text_fingerprint INTEGER,
  logged_by TEXT, -- the process that wrote the line, if that is another
  pid INTEGER, -- the app's, if SpringBoard's line gives it
  PRIMARY KEY (process, ts, rank, hash)
) WITHOUT ROWID;

INSERT INTO written_event
SELECT process, ts, rank, hash, form, labels, duration_ms, url, iif(f.reporter = 1, NULL, detail), properties,
  event_id, source, line, written_clock, text_fingerprint,
  iif(f.reporter = 1 AND instr(detail, 'SpringBoard['), substr(detail, instr(detail, 'SpringBoard[')), NULL),
  iif(f.reporter = 1 AND detail GLOB 'pid *', CAST(substr(detail, 5) AS INTEGER), NULL)
FROM event CROSS JOIN event_form AS f ON f.id = form;
DROP TABLE event;
ALTER TABLE written_event RENAME TO event;

-- Whether it has the system's lines, or events that another process logged. Nothing is joined far from such a process.
ALTER TABLE process ADD COLUMN needs_join INTEGER NOT NULL DEFAULT 0;
UPDATE process SET needs_join = 1
WHERE id IN (SELECT process FROM event WHERE form IN (SELECT id FROM event_form WHERE reporter = 1));
CREATE INDEX process_by_time ON process (last_ts);

-- Derived: the events that belong to another process than their line named. The owner 0 is an app that isn't wanted.
CREATE TABLE joined_event (
  ts INTEGER NOT NULL, hash INTEGER NOT NULL, rank INTEGER NOT NULL, process INTEGER NOT NULL, owner INTEGER NOT NULL,
  PRIMARY KEY (ts, hash)
) WITHOUT ROWID;
CREATE INDEX joined_event_by_owner ON joined_event (owner, ts, rank, hash, process);

-- Derived: from this event until the next row, the events that a process owns belong to this launch.
CREATE TABLE membership (
  process INTEGER NOT NULL, ts INTEGER NOT NULL, rank INTEGER NOT NULL, hash INTEGER NOT NULL,
  launch_ts INTEGER, launch_hash INTEGER,
  checkpoint TEXT, -- on the first event of a segment: where deriving can start again
  PRIMARY KEY (process, ts, rank, hash)
) WITHOUT ROWID;

DELETE FROM launch WHERE process IS NOT NULL;
DELETE FROM pack;
DELETE FROM life;
UPDATE ledger SET launches = (SELECT count(*) FROM launch);

-- Whether it may hold what formats 1 and 2 stored. Format 3 kept no record of where it came from.
ALTER TABLE ledger ADD COLUMN has_legacy_events INTEGER NOT NULL DEFAULT 0;
UPDATE ledger SET has_legacy_events = events + histograms > 0;

-- The file as it stood when it was last read, by which it is found again under another name.
ALTER TABLE bookmark ADD COLUMN inode INTEGER;
ALTER TABLE bookmark ADD COLUMN modified_ns INTEGER;

ALTER TABLE bookmark RENAME COLUMN edition TO file_version;
ALTER TABLE unfinished RENAME COLUMN edition TO file_version;
DROP INDEX unfinished_by_edition;
CREATE INDEX unfinished_by_file_version ON unfinished (file_version);

-- The names that --keep-param has kept.
CREATE TABLE kept_name (name TEXT PRIMARY KEY) WITHOUT ROWID;

-- Private, like the tables: each event with its owner and its launch.
CREATE VIEW placed_event AS
SELECT e.*, ifnull(j.owner, e.process) AS owner, m.launch_ts, m.launch_hash
FROM event AS e
LEFT JOIN joined_event AS j ON j.ts = e.ts AND j.hash = e.hash
LEFT JOIN membership AS m ON m.process = ifnull(j.owner, e.process) AND (m.ts, m.rank, m.hash) = (
  SELECT ts, rank, hash FROM membership
  WHERE process = ifnull(j.owner, e.process) AND (ts, rank, hash) <= (e.ts, e.rank, e.hash)
  ORDER BY ts DESC, rank DESC, hash DESC LIMIT 1
)
WHERE j.owner IS NOT 0;

-- Each view ends in an OFFSET for the reason that migration 2 gives.
CREATE VIEW events AS
SELECT
  e.event_id AS id,
  strftime('%Y-%m-%dT%H:%M:%S', e.ts / 1000000, 'unixepoch') || printf('.%06dZ', e.ts % 1000000) AS ts,
  f.type, f.name, p.name AS process,
  CASE WHEN e.launch_ts IS NOT NULL THEN printf('%013x-%016x', e.launch_ts, e.launch_hash) END AS launch_id,
  s.app, s.app_version, s.os, s.os_version, s.device, s.run,
  f.state, f.route, e.url, f.activity_type, e.detail, e.properties, o.name AS source, e.line
FROM (
  SELECT event_id, ts, form, owner, launch_ts, launch_hash, labels, url,
    CASE WHEN logged_by LIKE 'SpringBoard[%' THEN ifnull('pid ' || pid || ', ', '') || 'from ' || logged_by
      ELSE ifnull('pid ' || pid, detail)
    END AS detail,
    properties, source, line
  FROM placed_event
  UNION ALL
  SELECT event_id, ts, form, process, ts, hash, labels, url, detail, properties, source, line FROM launch
  WHERE process IS NULL
) AS e
LEFT JOIN event_form AS f ON f.id = e.form
LEFT JOIN label_set AS s ON s.id = e.labels
LEFT JOIN process AS p ON p.id = e.owner
LEFT JOIN source AS o ON o.id = e.source
LIMIT -1 OFFSET 0;

CREATE VIEW phases AS
SELECT printf('%013x-%016x', ts, hash) AS launch_id, kind, name, start_ms, duration_ms
FROM (
  SELECT l.ts, l.hash, json_extract(j.value, '$[0]') AS kind, json_extract(j.value, '$[1]') AS name,
    1.0 * json_extract(l.phase_times, printf('$[%d]', 2 * j.key)) AS start_ms,
    1.0 * json_extract(l.phase_times, printf('$[%d]', 2 * j.key + 1)) AS duration_ms
  FROM launch AS l CROSS JOIN phase_list AS p ON p.id = l.phase_list, json_each(p.names) AS j
  UNION ALL
  SELECT l.ts, l.hash, 'span', k.measure, 0.0, l.duration_ms
  FROM launch AS l CROSS JOIN launch_kind AS k ON k.id = l.kind
  WHERE l.phase_list IS NULL AND l.duration_ms IS NOT NULL AND instr(k.measure, '..')
)
WHERE duration_ms >= 0
LIMIT -1 OFFSET 0;
