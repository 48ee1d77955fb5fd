-- Holds the output of `launchdb export --launches`. A launch has the same id in every database, so loading it again,
-- or from another machine, replaces its row.
CREATE TABLE IF NOT EXISTS launches (
  id String,
  ts DateTime64(6, 'UTC'),
  route LowCardinality(String),
  start_state LowCardinality(String),
  os LowCardinality(Nullable(String)),
  os_version LowCardinality(Nullable(String)),
  os_major Nullable(Int64),
  app LowCardinality(Nullable(String)),
  app_version LowCardinality(Nullable(String)),
  device LowCardinality(Nullable(String)),
  run LowCardinality(Nullable(String)),
  outcome LowCardinality(String),
  measure LowCardinality(Nullable(String)),
  link Nullable(String),
  detail Nullable(String),
  handled Nullable(Bool),
  day Date32,
  duration_ms Nullable(Float64),
  url Nullable(String),
  process Nullable(String),
  properties Nullable(String),
  ending LowCardinality(Nullable(String))
)
ENGINE = ReplacingMergeTree
PARTITION BY toYear(day)
ORDER BY (ts, id);

-- An export waits here until replace.sql has taken it in.
CREATE TABLE IF NOT EXISTS arriving AS launches ENGINE = MergeTree ORDER BY (ts, id);
