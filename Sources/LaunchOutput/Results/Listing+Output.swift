import LaunchFormats
import LaunchModel
import LaunchQuery
import LaunchText

/// `list`, with its times in a zone.
package struct ListingView {
  private let listing: Listing
  private let zone: Zone

  package init(_ listing: Listing, zone: Zone) {
    self.listing = listing
    self.zone = zone
  }

  /// Writes a row at a time, and returns the notes.
  package func write(as format: Format, bold: Bool, to output: (String) throws -> Void) throws -> [String] {
    var reader = listing.reader
    let isForPrograms = format == .json || format == .csv
    let columns = isForPrograms ? Self.dataColumns : Self.readableColumns
    func row(of launch: Launch) -> [Value] {
      isForPrograms ? Self.data(of: launch, reader: &reader) : Self.readable(launch, zone: zone)
    }
    let numeric = columns.map { !isForPrograms && $0 == "duration_ms" }
    let ending: Listing.Ending
    if var stream = RowStream(format: format, columns: columns, numeric: numeric) {
      try output(stream.header)
      ending = try listing.forEachLaunch { try output(stream.line(for: row(of: $0))) }
      try output(stream.footer)
    } else {
      var alignment = Alignment(columns: columns, numeric: numeric)
      ending = try listing.forEachLaunch { alignment.makeRoom(for: row(of: $0)) }
      if ending.count > 0 { try output(alignment.header(bold: bold)) }
      try listing.forEachLaunch { try output(alignment.line(for: row(of: $0))) }
    }
    if let noResults = ending.noResults { return [noResults.explanation(in: zone)] }
    return ending.hasMore
      ? ["These are the \(listing.isSorted ? "first" : "latest") \(ending.count.grouped). See more with --limit."] : []
  }

  private static let dataColumns = ["id", "ts"] + LaunchDimension.inView.map(\.name) + ["duration_ms", "url"]
  private static let readableColumns = [
    "id", "ts", "route", "start_state", "os_version", "app_version", "duration_ms", "url",
  ]

  private static func data(of launch: Launch, reader: inout DimensionReader) -> [Value] {
    [.text(launch.key.description), .text(reader.zone.text(of: launch.key.time))]
      + LaunchDimension.inView.map { Value(reader.value(of: $0, in: launch), of: $0) }
      + [Value(launch.durationMilliseconds), Value(launch.url)]
  }

  private static func readable(_ launch: Launch, zone: Zone) -> [Value] {
    [
      launch.key.abbreviated, zone.shortText(of: launch.key.time), launch.kind.route.name,
      launch.kind.startState.rawValue,
      launch.labels.osVersion, launch.labels.appVersion, launch.durationOrOutcome, launch.url,
    ].map { Value($0) }
  }
}

extension Launch {
  fileprivate var durationOrOutcome: String? {
    durationMilliseconds?.milliseconds ?? (kind.outcome == .foreground ? nil : kind.outcome.rawValue)
  }

  /// The launch on one line, for `ingest --follow`.
  package func line(in zone: Zone) -> String {
    let parts = [
      zone.shortText(of: key.time), "\(kind.route.name) from \(kind.startState.rawValue)",
      durationMilliseconds.map { "\($0.milliseconds) ms" }, kind.outcome == .foreground ? nil : kind.outcome.rawValue,
      labels.app, labels.osVersion.map { "\(labels.os ?? "OS") \($0)" }, url ?? detail, key.abbreviated,
    ]
    return parts.compactMap { $0?.forTerminal }.joined(separator: "  ")
  }
}
