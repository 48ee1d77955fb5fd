import LaunchFormats
import LaunchModel
import LaunchOutput
import LaunchQuery

/// The flags that several commands take. `Arguments+SharedFlags.swift` reads them.
extension Flag {
  static let db = Flag(
    name: "db", values: ["PATH"], help: "The database. Default: $LAUNCHDB, else launches.db.", completion: .files)

  static let json = Flag(name: "json", help: "Print the summary to stdout as one JSON object.")
  static let socket = Flag(
    name: "socket", values: ["PATH"], help: "The Unix socket. Default: $LAUNCHDB_SOCKET.", completion: .files)
  static let maxDuration = Flag(
    name: "max-duration", values: ["TIME"], help: "Longer launches are outliers: 30s, 500ms, 2m. Default: 60s.")
  static let outputZone = Flag(name: "timezone", values: ["ZONE"], help: "The zone of times and days. Default: UTC.")
  static let inputZone = Flag(
    name: "timezone", values: ["ZONE"], help: "The zone of times that name none. Default: the machine's.")
  static let dateOrder = Flag(
    name: "date-order", values: ["dmy|mdy"],
    help: "How to read a date such as 03/04/2026. Default: inferred from the other dates.",
    completion: .words(DateOrder.allCases.map(\.rawValue)))
  static let column = Flag(
    name: "column", values: ["FIELD=HEADER,..."],
    help: "Says what a table's column is, as in duration_s=Seconds. May repeat.",
    mayRepeat: true)
  static let onlyProcess = Flag(name: "only-process", values: ["NAME"], help: "Drop other processes' console lines.")
  static let ready = Flag(
    name: "ready", values: ["TEXT"], help: "The app's first message that contains this marks the phase ready.")
  static let strict = Flag(name: "strict", help: "Reject every non-blank line that would be ignored.")
  static let keepSecrets = Flag(name: "keep-secrets", help: "Store tokens, passwords and e-mail addresses as they are.")

  static let keepParam = Flag(
    name: "keep-param", values: ["NAME,..."],
    help: "Store these query items and properties as they are, such as promo_code.",
    mayRepeat: true)
  static let follow = Flag(name: "follow", help: "Print each launch to stdout once it is settled.")
  static let failOver = Flag(name: "fail-over", values: ["PERCENT"], help: "The slowdown that is allowed. Default: 5%.")
  static let overall = Flag(name: "overall", help: "Give only the overall rows, which pool the groups.")
  static let all = Flag(name: "all", help: "Show every group, not only the worst 20.")
  static let phase = Flag(
    name: "phase", values: ["NAME"], help: "Use this phase's time in place of the launch's, such as ready.")
  static let property = Flag(
    name: "property", values: ["NAME=VALUE"], help: "Fills in a property, such as commit=$SHA. May repeat.",
    mayRepeat: true)
  static let sort = Flag(name: "sort", values: ["COLUMN"], help: "Largest first. COLUMN:asc is smallest first.")
  static let `where` = Flag(
    name: "where", values: ["DIM=VALUE"],
    help: "A filter on any dimension, such as query.utm_source=mail. DIM!=VALUE leaves launches out. May repeat.",
    completion: .dimensions, mayRepeat: true)

  static let format = format(adding: [])
  static let gateFormat = format(adding: ["junit"])

  static func limit(default count: String) -> Flag {
    Flag(name: "limit", values: ["COUNT"], help: "How many to show. Default: \(count).")
  }

  static func format(adding others: [String]) -> Flag {
    let names = Format.allCases.map(\.rawValue) + others
    return Flag(
      name: "format", values: ["FORMAT"], help: names.joined(separator: ", ") + ". Default: table.",
      completion: .words(names))
  }

  static let moreGrouping = by(help: "More dimensions to group by.")

  static func by(default dimensions: String, adding others: [String] = []) -> Flag {
    by(help: "What to group by. Default: \(dimensions).", adding: others)
  }

  private static func by(help: String, adding others: [String] = []) -> Flag {
    Flag(
      name: "by", values: ["DIM,..."], help: help, completion: .list(others + LaunchDimension.named.map(\.name)),
      mayRepeat: true)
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
      case .ending: Ending.allCases.map(\.rawValue)
      case .durationBucket: DurationBucket.allCases.map(\.rawValue)
      default: []
      }
    self.init(
      name: Self.dashed(dimension.name), values: ["LIST"], help: "Only launches with this \(dimension.name).",
      completion: words.isEmpty ? .nothing : .list(words), mayRepeat: true, isFilter: true)
  }

  static let since = Flag(name: "since", values: ["TIME"], help: "From a date, a time, or an age such as 7d.")
  static let until = Flag(name: "until", values: ["TIME"], help: "Up to a time or an age, or through a date.")

  static let labelling = Label.allCases.map(Flag.init) + [property, inputZone, dateOrder, column, onlyProcess]
  static let filtering = [since, until, outputZone, `where`] + LaunchDimension.named.map(Flag.init)
  static let redacting = [keepSecrets, keepParam]

  private static func dashed(_ name: String) -> String { String(name.map { $0 == "_" ? "-" : $0 }) }
}
