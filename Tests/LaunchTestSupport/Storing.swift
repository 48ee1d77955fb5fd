import LaunchModel
import LaunchStore

extension Store {
  func add(_ events: [Event]) throws -> Receipt {
    var batch = Batch()
    for event in events { batch.add(event) }
    return try write { try $0.store(batch) }
  }
}

extension Workspace {
  /// Those of the database `db`.
  func storedLaunches() throws -> [Launch] {
    try Snapshot(path: path("db")).launches(in: Timestamp.validRange)
  }
}
