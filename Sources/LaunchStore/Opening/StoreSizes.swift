/// The thresholds at which the store switches strategy. They affect only speed, and tests make them small.
struct StoreSizes {
  /// How many launches are worth a pack.
  var pack = Pack.usualSize
  /// A smaller table stays in the cache, where the order of inserts doesn't matter.
  var tableWorthSorting = 40_000
  /// With this many events at once among a process's stored ones, deriving it once at the end costs less.
  var lateEventsWorthWaiting = 500
}
