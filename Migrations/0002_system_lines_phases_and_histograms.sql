-- Launches are derived again in the same transaction, which fills in what SQL can't.

ALTER TABLE event_form ADD COLUMN reporter INTEGER NOT NULL DEFAULT 0; -- 0 the app, 1 the system, 2 an analytics SDK
ALTER TABLE event_form ADD COLUMN is_app_delegates INTEGER NOT NULL DEFAULT 0;
ALTER TABLE event_form ADD COLUMN is_silent_push INTEGER NOT NULL DEFAULT 0;
ALTER TABLE label_set ADD COLUMN bundle_id TEXT;

-- Every file that was ingested has a bookmark now. Its length stays 0 until something is known by its place in it.
ALTER TABLE bookmark ADD COLUMN reader INTEGER NOT NULL DEFAULT 1; -- the release that read it
ALTER TABLE bookmark ADD COLUMN source TEXT; -- the name that it was read by
-- For a file that was read to its end: how it stood and was read, its earliest event, and the summary of that reading.
ALTER TABLE bookmark ADD COLUMN signature INTEGER;
ALTER TABLE bookmark ADD COLUMN earliest_ts INTEGER;
ALTER TABLE bookmark ADD COLUMN summary TEXT;
ALTER TABLE ledger ADD COLUMN prunes INTEGER NOT NULL DEFAULT 0; -- a reading that a prune overtook isn't remembered

-- What was read from a file that ended in the middle of a line. It is taken back when the file has grown.
CREATE TABLE unfinished (
  edition INTEGER NOT NULL,
  ts INTEGER, hash INTEGER NOT NULL, -- an event's key, or with no time a reject's hash
  process INTEGER
);
CREATE INDEX unfinished_by_edition ON unfinished (edition);

-- No event of the process is outside these times, which lets a question about one day pass over the others.
ALTER TABLE process ADD COLUMN first_ts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE process ADD COLUMN last_ts INTEGER NOT NULL DEFAULT 0;
UPDATE process SET
  first_ts = ifnull((SELECT min(ts) FROM event WHERE event.process = process.id), 0),
  last_ts = ifnull((SELECT max(ts) FROM event WHERE event.process = process.id), 0);

-- Only a cache, of what a report scans: all the launches from `first_ts` to `last_ts`. See LaunchStore/Packs.
CREATE TABLE pack (
  first_ts INTEGER PRIMARY KEY, last_ts INTEGER NOT NULL,
  pairs BLOB NOT NULL, pair_of_launch BLOB NOT NULL, durations BLOB NOT NULL
);

-- One MetricKit payload.
CREATE TABLE histogram (
  hash INTEGER PRIMARY KEY,
  ts INTEGER NOT NULL, -- the start of its period, as written
  labels INTEGER NOT NULL, source INTEGER NOT NULL, line INTEGER NOT NULL,
  buckets TEXT NOT NULL -- [[kind, low_ms, high_ms, count], ...]
);
ALTER TABLE ledger ADD COLUMN histograms INTEGER NOT NULL DEFAULT 0;

ALTER TABLE launch ADD COLUMN timed_from INTEGER; -- where its duration begins, if that is after ts
ALTER TABLE launch ADD COLUMN spans TEXT; -- [[name, start, length], ...], or NULL for one span or none

-- A launch's id is computed, so no stored index can serve a join on it. A view that ends in an OFFSET is never merged
-- into the query around it, and SQLite then indexes its rows for the join by itself:
-- https://sqlite.org/optoverview.html#subquery_flattening
DROP VIEW events;
CREATE VIEW events AS
SELECT
  e.event_id AS id,
  strftime('%Y-%m-%dT%H:%M:%S', e.ts / 1000000, 'unixepoch') || printf('.%06dZ', e.ts % 1000000) AS ts,
  f.type, f.name, p.name AS process,
  CASE WHEN e.launch_ts IS NOT NULL THEN printf('%013x-%016x', e.launch_ts, e.launch_hash) END AS launch_id,
  s.app, s.app_version, s.os, s.os_version, s.device, s.run,
  f.state, f.route, e.url, f.activity_type, e.detail, e.properties, o.name AS source, e.line
FROM (
  SELECT event_id, ts, form, process, launch_ts, launch_hash, labels, url, detail, properties, source, line FROM event
  UNION ALL
  SELECT event_id, ts, form, process, ts, hash, labels, url, detail, properties, source, line FROM launch
  WHERE process IS NULL
) AS e
LEFT JOIN event_form AS f ON f.id = e.form
LEFT JOIN label_set AS s ON s.id = e.labels
LEFT JOIN process AS p ON p.id = e.process
LEFT JOIN source AS o ON o.id = e.source
LIMIT -1 OFFSET 0;

CREATE VIEW phases AS
SELECT printf('%013x-%016x', ts, hash) AS launch_id, kind, name, start_ms, duration_ms
FROM (
  SELECT l.ts, l.hash, 'span' AS kind, json_extract(j.value, '$[0]') AS name,
    json_extract(j.value, '$[1]') / 1000.0 AS start_ms, json_extract(j.value, '$[2]') / 1000.0 AS duration_ms
  FROM launch AS l, json_each(l.spans) AS j
  WHERE l.spans IS NOT NULL
  UNION ALL
  SELECT l.ts, l.hash, 'span', k.measure, 0.0, l.duration_ms
  FROM launch AS l CROSS JOIN launch_kind AS k ON k.id = l.kind
  WHERE l.spans IS NULL AND l.duration_ms IS NOT NULL AND instr(k.measure, '..')
  UNION ALL
  SELECT l.ts, l.hash, 'step', j.key,
    CASE WHEN j.type = 'object' AND json_type(j.value, '$.start_ms') IN ('integer', 'real')
      THEN 1.0 * json_extract(j.value, '$.start_ms') END,
    1.0 * CASE WHEN j.type = 'object' THEN json_extract(j.value, '$.duration_ms') ELSE j.value END
  FROM launch AS l, json_each(l.properties, '$.phases') AS j
  WHERE json_type(l.properties, '$.phases') = 'object'
    AND CASE WHEN j.type = 'object' THEN json_type(j.value, '$.duration_ms') ELSE j.type END IN ('integer', 'real')
  UNION ALL
  SELECT l.ts, l.hash, 'step', f.name,
    CASE WHEN f.precision = 0 THEN (e.ts - l.ts - ifnull(l.timed_from, 0)) / 1000.0 END,
    1.0 * json_extract(e.properties, '$.duration_ms')
  FROM event AS e
  CROSS JOIN event_form AS f ON f.id = e.form
  CROSS JOIN launch AS l ON l.ts = e.launch_ts AND l.hash = e.launch_hash
  WHERE f.type = 'track' AND json_type(e.properties, '$.step') IS NOT NULL
    AND json_type(e.properties, '$.duration_ms') IN ('integer', 'real')
)
WHERE duration_ms >= 0
LIMIT -1 OFFSET 0;

CREATE VIEW histograms AS
SELECT
  json_extract(j.value, '$[0]') AS kind,
  CASE json_extract(j.value, '$[0]')
    WHEN 'first_draw' THEN 'not_loaded' WHEN 'optimized_first_draw' THEN 'prewarmed' WHEN 'resume' THEN 'backgrounded'
    ELSE 'unknown'
  END AS start_state,
  json_extract(j.value, '$[1]') AS low_ms, json_extract(j.value, '$[2]') AS high_ms,
  json_extract(j.value, '$[3]') AS count,
  date(h.ts / 1000000, 'unixepoch') AS day,
  s.app, s.app_version, s.os, s.os_version, s.device, s.run, o.name AS source
FROM histogram AS h
CROSS JOIN json_each(h.buckets) AS j
LEFT JOIN label_set AS s ON s.id = h.labels
LEFT JOIN source AS o ON o.id = h.source;
