/// The trade between throughput and how soon an event is on disk.
struct CommitPolicy {
  /// Keeps reading through a commit, and writes each page as few times as it can.
  static let bulk = CommitPolicy(transactionSeconds: 0.6, queuedRecords: 50_000, queuedBytes: 10 << 20)
  /// For clients that wait for their answers.
  static let prompt = CommitPolicy(transactionSeconds: 0.2, queuedRecords: 20_000, queuedBytes: 8 << 20)

  /// How long a transaction goes on taking in newly queued batches.
  let transactionSeconds: Double
  /// Reading waits when this many records, or this many bytes of their text, are queued.
  let queuedRecords: Int
  let queuedBytes: Int
}
