-- Launches are derived again in the same transaction, which fills in what SQL can't.

ALTER TABLE launch_kind ADD COLUMN ending TEXT;
ALTER TABLE event RENAME COLUMN wording TO text_fingerprint;
ALTER TABLE event_form RENAME COLUMN is_app_delegates TO is_from_app_delegate;

-- The phases of a launch are stored with it: their names once, and their times as [start_ms, duration_ms, ...].
DROP VIEW phases;
CREATE TABLE phase_list (
  id INTEGER PRIMARY KEY,
  fingerprint INTEGER NOT NULL UNIQUE,
  names TEXT NOT NULL -- [[kind, name], ...]
);
ALTER TABLE launch ADD COLUMN phase_list INTEGER;
ALTER TABLE launch RENAME COLUMN spans TO phase_times;

-- The steps that came too long after their launch to be stored with it.
CREATE TABLE late_step (
  process INTEGER NOT NULL, ts INTEGER NOT NULL, rank INTEGER NOT NULL, hash INTEGER NOT NULL,
  PRIMARY KEY (process, ts, rank, hash)
) WITHOUT ROWID;

-- What an earlier release stored under another identity, and the one record of today's that it was found to be.
CREATE TABLE successor (
  ts INTEGER NOT NULL, hash INTEGER NOT NULL, new_hash INTEGER NOT NULL,
  PRIMARY KEY (ts, hash)
) WITHOUT ROWID;

-- The bundle id of a process that the system's lines have shown to be an app's.
ALTER TABLE process ADD COLUMN app TEXT;
UPDATE process SET app = known.app
FROM (
  SELECT e.process, min(s.bundle_id) AS app FROM label_set AS s JOIN event AS e ON e.labels = s.id
  WHERE s.bundle_id IS NOT NULL GROUP BY e.process
) AS known
WHERE known.process = process.id;
CREATE INDEX process_of_app ON process (scope, last_ts) WHERE app IS NOT NULL;
CREATE INDEX unfinished_by_event ON unfinished (ts, hash); -- for an event that moves to its app's process

-- The system's lines that format 2 knew by what other lines had shown of them, under their time as it was written.
CREATE TABLE former_system_line (
  clock INTEGER NOT NULL, name TEXT NOT NULL, ts INTEGER NOT NULL, hash INTEGER NOT NULL,
  PRIMARY KEY (clock, name, ts, hash)
) WITHOUT ROWID;
INSERT OR IGNORE INTO former_system_line
SELECT ifnull(e.written_clock, e.ts), f.name, e.ts, e.hash FROM event AS e JOIN event_form AS f ON f.id = e.form
WHERE f.reporter = 1 AND e.written_clock IS NOT 0 AND coalesce(f.route, f.state, e.url) IS NOT NULL;

DROP VIEW launches;
CREATE VIEW launches AS
SELECT
  printf('%013x-%016x', l.ts, l.hash) AS id,
  strftime('%Y-%m-%dT%H:%M:%S', l.ts / 1000000, 'unixepoch') || printf('.%06dZ', l.ts % 1000000) AS ts,
  k.route, k.start_state, s.os, s.os_version,
  CASE WHEN s.os_version GLOB '[0-9]*' THEN CAST(s.os_version AS INTEGER) END AS os_major,
  s.app, s.app_version, s.device, s.run, k.outcome, k.measure, k.link, l.detail, k.handled,
  date(l.ts / 1000000, 'unixepoch') AS day,
  l.duration_ms, l.url, p.name AS process, l.properties, k.ending
FROM launch AS l
LEFT JOIN launch_kind AS k ON k.id = l.kind
LEFT JOIN label_set AS s ON s.id = l.labels
LEFT JOIN process AS p ON p.id = l.process;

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
  UNION ALL
  SELECT l.ts, l.hash, 'step', j.key,
    CASE WHEN j.type = 'object' AND json_type(j.value, '$.start_ms') IN ('integer', 'real')
      THEN 1.0 * json_extract(j.value, '$.start_ms') END,
    1.0 * CASE WHEN j.type = 'object' THEN json_extract(j.value, '$.duration_ms') ELSE j.value END
  FROM launch AS l, json_each(l.properties, '$.phases') AS j
  WHERE json_type(l.properties, '$.phases') = 'object'
    AND CASE
      WHEN j.type = 'text' THEN iif(json_valid(j.value), json_type(j.value), NULL)
      WHEN j.type <> 'object' THEN j.type
      WHEN json_type(j.value, '$.duration_ms') <> 'text' THEN json_type(j.value, '$.duration_ms')
      WHEN json_valid(json_extract(j.value, '$.duration_ms')) THEN json_type(json_extract(j.value, '$.duration_ms'))
    END IN ('integer', 'real')
  UNION ALL
  SELECT l.ts, l.hash, 'step', f.name,
    CASE WHEN f.precision = 0 THEN (e.ts - l.ts - ifnull(l.timed_from, 0)) / 1000.0 END,
    1.0 * json_extract(e.properties, '$.duration_ms')
  FROM late_step
  CROSS JOIN event AS e USING (process, ts, rank, hash)
  CROSS JOIN event_form AS f ON f.id = e.form
  CROSS JOIN launch AS l ON l.ts = e.launch_ts AND l.hash = e.launch_hash
)
WHERE duration_ms >= 0
LIMIT -1 OFFSET 0;
