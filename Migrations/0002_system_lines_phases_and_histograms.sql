-- Launches are derived again in the same transaction, which fills in what SQL can't.

ALTER TABLE event_form ADD COLUMN reporter INTEGER NOT NULL DEFAULT 0; -- 0 the app, 1 the system, 2 an analytics SDK
ALTER TABLE event_form ADD COLUMN is_app_delegates INTEGER NOT NULL DEFAULT 0;
ALTER TABLE event_form ADD COLUMN is_silent_push INTEGER NOT NULL DEFAULT 0;
ALTER TABLE label_set ADD COLUMN bundle_id TEXT;

-- Every file that was ingested has a bookmark now. Its length stays 0 until something is known by its place in it.
ALTER TABLE bookmark ADD COLUMN reader INTEGER NOT NULL DEFAULT 1; -- the release that read it
ALTER TABLE bookmark ADD COLUMN source TEXT; -- the name that it was read by

-- What was read from a file that ended in the middle of a line. It is taken back when the file has grown.
CREATE TABLE unfinished (
  edition INTEGER NOT NULL,
  ts INTEGER, hash INTEGER NOT NULL, -- an event's key, or with no time a reject's hash
  process INTEGER
);
CREATE INDEX unfinished_by_edition ON unfinished (edition);
