import LaunchModel
import LaunchOutput

/// The flags that several commands take. `Arguments+SharedFlags.swift` reads them.
extension Flag {
  static let db = Flag(
    name: "db", values: ["PATH"], help: "The database. Default: $LAUNCHDB, else launches.db.", completion: .files)
  static let unusedDB = Flag(
    name: "db", values: ["PATH"], help: "Has no effect: the server has the database.", completion: .files)
  static let json = Flag(name: "json", help: "Print the summary to stdout as one JSON object.")
  static let socket = Flag(
    name: "socket", values: ["PATH"], help: "The Unix socket. Default: $LAUNCHDB_SOCKET.", completion: .files)
  static let maxDuration = Flag(
    name: "max-duration", values: ["TIME"], help: "Longer launches are outliers: 30s, 500ms, 2m. Default: 60s.")
  static let outputZone = Flag(name: "timezone", values: ["ZONE"], help: "The zone of times and days. Default: UTC.")
  static let inputZone = Flag(
    name: "timezone", values: ["ZONE"], help: "The zone of times that name none. Default: the machine's.")
  static let onlyProcess = Flag(name: "only-process", values: ["NAME"], help: "Drop other processes' console lines.")
  static let strict = Flag(name: "strict", help: "Reject every non-blank line that would be ignored.")
  static let keepSecrets = Flag(name: "keep-secrets", help: "Store URLs without redacting tokens and passwords.")

  static let format = format(adding: [])

  static func format(adding others: [String]) -> Flag {
    let names = Format.allCases.map(\.rawValue) + others
    return Flag(
      name: "format", values: ["FORMAT"], help: names.joined(separator: ", ") + ". Default: table.",
      completion: .words(names))
  }

  static func by(default dimensions: String, adding others: [String] = []) -> Flag {
    Flag(
      name: "by", values: ["DIM,..."], help: "What to group by. Default: \(dimensions).",
      completion: .words(others + LaunchDimension.allCases.map(\.rawValue)), mayRepeat: true)
  }

  init(_ label: Label) {
    self.init(
      name: Self.dashed(label.rawValue), values: ["TEXT"], help: "Fills in \(label.rawValue) where the input has none.")
  }

  init(_ dimension: LaunchDimension) {
    let words: [String] =
      switch dimension {
      case .route: Route.listed.map(\.name)
      case .startState: StartState.allCases.map(\.rawValue)
      case .outcome: Outcome.allCases.map(\.rawValue)
      case .handled: ["true", "false"]
      default: []
      }
    self.init(
      name: Self.dashed(dimension.rawValue), values: ["LIST"], help: "Only launches with this \(dimension.rawValue).",
      completion: words.isEmpty ? .nothing : .words(words), mayRepeat: true, isFilter: true)
  }

  static let since = Flag(name: "since", values: ["TIME"], help: "From a date, a time, or an age such as 7d.")
  static let until = Flag(name: "until", values: ["TIME"], help: "Up to a time or an age, or through a date.")

  static let labelling = Label.allCases.map(Flag.init) + [inputZone, onlyProcess]
  static let filtering = [since, until, outputZone] + LaunchDimension.allCases.map(Flag.init)

  private static func dashed(_ name: String) -> String { String(name.map { $0 == "_" ? "-" : $0 }) }
}
