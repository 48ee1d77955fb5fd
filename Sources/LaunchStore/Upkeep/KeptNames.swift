import LaunchModel
import LaunchSQLite

/// The database remembers the names that `--keep-param` has kept, so that nothing redacts their values later.
extension Writer {
  func keep(_ names: [String]) throws {
    for name in names { try connection.run("INSERT INTO kept_name VALUES (?) ON CONFLICT (name) DO NOTHING", name) }
  }
}

extension RowReader {
  func secrets(alsoKeeping names: [String] = []) throws -> Secrets {
    Secrets(keeping: try connection.all("SELECT name FROM kept_name") { $0.text() ?? "" } + names)
  }
}

extension Snapshot {
  /// Today's rules, less the names that were kept on purpose.
  package func secrets() throws -> Secrets { try tables.secrets() }
}
