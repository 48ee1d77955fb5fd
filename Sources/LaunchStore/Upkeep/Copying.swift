import LaunchHost
import LaunchModel
import LaunchSQLite
import LaunchSystem
import LaunchText

extension Store {
  /// Adds the events, histograms and rejects of another database. Launches are derived by this one's rules.
  package func merge(databaseAt path: String) throws -> Receipt {
    // Opening this store's own file again would drop its locks, and there is nothing to add from it.
    guard try FileInfo(path: path)?.identity != FileInfo(path: file.path)?.identity else { return Receipt() }
    let other = try Snapshot(path: path, mayUpgrade: false)
    var total = Receipt()
    var batch = Batch()
    batch.foreignBookmarks = try other.file.explainingErrors(other.bookmarks)
    batch.hasLegacyEvents = other.totals.hasLegacyEvents
    batch.keptNames = try other.file.explainingErrors(other.secrets).keptNames
    func storeBatch(ifAtLeast size: Int) throws {
      guard batch.recordCount >= size || batch.weight > 8 << 20 else { return }
      total += try write { try $0.store(batch) }
      batch = Batch()
    }
    try other.file.explainingErrors {
      try other.forEachEvent {
        batch.add($0)
        try storeBatch(ifAtLeast: 20_000)
      }
      try other.forEachPayload {
        batch.add($0)
        try storeBatch(ifAtLeast: 5000)
      }
      try other.forEachReject {
        batch.add($0)
        try storeBatch(ifAtLeast: 5000)
      }
    }
    try storeBatch(ifAtLeast: 1)
    try write { try $0.packLaunches() }
    return total
  }
}

extension Snapshot {
  /// Writes a consistent copy, which appears at `path` only once it is whole and on disk.
  package func backUp(to path: String, replacing: Bool) throws {
    if let existing = try FileInfo(path: path) {
      guard try !file.allPaths.contains(where: { try FileInfo(path: $0)?.identity == existing.identity }) else {
        throw Failure(.usage, "\(path) is the database itself. Name another file for the backup.")
      }
      guard existing.kind == .regular else { throw Failure(.usage, "\(path) isn't a file. Name the backup's file.") }
      guard replacing else { throw Failure(.usage, "\(path) exists. Name another file, or replace it with --force.") }
      // SQLite would apply the old file's log to the new one.
      guard try (FileInfo(path: path + "-wal")?.size ?? 0) == 0 else {
        throw Failure(.usage, "\(path) is a database in use. Name another file for the backup.")
      }
    }
    let partial = path + ".partial"
    guard let claim = try ExclusiveClaim(path: partial + "-lock") else {
      throw Failure(.storage, "another backup is writing \(path). Let it finish.")
    }
    try withExtendedLifetime(claim) {
      try Files.remove(partial)
      // SQLite accepts an empty file, and this one is readable by its owner only.
      _ = try Descriptor(path: partial, .update)
      do {
        // VACUUM can't run inside this snapshot's transaction.
        try file.connectToRead().run("VACUUM INTO ?", Files.resolve(partial))
        try Files.publish(partial, as: path)
      } catch {
        try Files.remove(partial)
        throw Failure(.storage, "can't write the backup \(path): \((error as? SQLiteError)?.message ?? "\(error)").")
      }
    }
  }
}
