-- The names that --keep-param has kept.
CREATE TABLE kept_name (name TEXT PRIMARY KEY) WITHOUT ROWID;
