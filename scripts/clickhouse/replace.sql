-- A late event can give a launch an earlier start, and so another id. The old row is the one that the export no longer
-- has, in the minute after a launch of its process that is new. Launches that were pruned, or are another machine's, stay.
DELETE FROM launches WHERE id IN (
  SELECT old.id
  FROM (SELECT id, ts, assumeNotNull(process) AS name FROM launches WHERE process IS NOT NULL) AS old
  ASOF JOIN (
    SELECT ts, assumeNotNull(process) AS name FROM arriving
    WHERE process IS NOT NULL AND id NOT IN (SELECT id FROM launches)
  ) AS new ON old.name = new.name AND old.ts >= new.ts
  WHERE old.ts < new.ts + INTERVAL 1 MINUTE AND old.id NOT IN (SELECT id FROM arriving)
);

INSERT INTO launches SELECT * FROM arriving;

TRUNCATE TABLE arriving;
