import LaunchFormats
import LaunchModel
import LaunchStore

/// How to read one input: a file, a pipe or a connection.
package struct InputOptions: Sendable {
  /// What the input's events and rejects give as their `source`.
  package var source = "stdin"
  /// Fills in what the input leaves out.
  package var labels = Labels()
  package var properties: [String: String] = [:]
  /// For times that name no zone.
  package var zone = Zone.machine
  /// For dates such as 03/04/2026. Without it, the input must prove the order.
  package var dateOrder: DateOrder?
  /// What the columns of a table are, where their headers don't say.
  package var columns = NamedColumns()
  package var secrets = Secrets()
  /// Rejects the lines that would be ignored.
  package var isStrict = false
  /// Drops the console lines of other processes.
  package var onlyProcess: String?

  /// Leaves out the processes that the system's lines show to be other apps. Every Flutter app is called Runner.
  package var onlyApp: String?
  /// A message of the app that contains this marks `ready`.
  package var readyText: String?

  /// Whether to work out how formats 1 and 2 would have known each event, for a database that may hold theirs.
  var findsFormerIdentities = false

  package init() {}

  func forIngest(into store: Store) -> InputOptions {
    var options = self
    options.findsFormerIdentities = store.hasLegacyEvents
    return options
  }

  /// Inputs with different `--device` or `--run` never share a process.
  var processScope: String {
    guard labels.device != nil || labels.run != nil else { return "" }
    return JSONObjectWriter {
      $0.add("device", labels.device.map(secrets.redact(name:)))
      $0.add("run", labels.run.map(secrets.redact(name:)))
    }.text
  }
}

enum Limit {
  static let recordBytes = 1 << 20
  /// A line that `export` wrote has its stamp, and its text may have grown sixfold by being escaped.
  static let exportedBytes = 8 << 20

  static func bytes(ofRecordBeginning start: Bytes) -> Int {
    start.hasPrefix(#"{"launchdb":{"#) ? exportedBytes : recordBytes
  }

  /// How much of a rejected record is kept.
  static let keptBytes = 4096
  /// How long a line is held for what may follow it.
  static let silenceSeconds = 0.25
}
