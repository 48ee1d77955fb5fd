import LaunchFormats
import LaunchModel
import LaunchText

extension Summary {
  /// All that the counts alone would leave a user wondering about.
  package var notes: [String] {
    var notes = reading.firstRejects.map { "\($0.place.source):\($0.place.line): rejected: \($0.reason)" }
    if reading.rejected > reading.firstRejects.count {
      notes.append("Run launchdb rejects to see all \(reading.rejected.counting("rejected line")).")
    }
    notes += reading.inputNotes.compactMap { inputNote, seen in
      inputNote.note(count: seen.count, first: seen.first).map { (seen.first, $0) }
    }.sorted { ($0.0.source, $0.0.line, $0.1) < ($1.0.source, $1.0.line, $1.1) }.map(\.1)
    if let keys = reading.otherKeys.list(suggesting: EventField.allCases.map(\.name)) {
      notes.append("Kept in properties, not being fields of their events: \(keys)")
    }
    let callbacks = Callback.allCases.filter { !$0.isLoggedOnlyBySystem }.map(\.rawValue)
    if let names = reading.unknownCallbacks.list(suggesting: callbacks) {
      notes.append("Kept under their own names, not being callbacks that launchdb knows: \(names)")
    }
    if stored.untimedDuplicates > 0 {
      notes.append(
        "Skipped \(stored.untimedDuplicates.counting("untimed event")) already read from the same place in the same "
          + "file. If this is a new recording with the same text, give it a label of its own with --run.")
    }
    for case (.unreadTable(let columns), let seen) in reading.inputNotes.sorted(by: {
      $0.value.first.source < $1.value.first.source
    }) {
      notes.append(
        "\(seen.first.source) looks like a table, but none of its columns is plainly a launch's: "
          + "\(columns.map(\.quoted).joined(separator: ", ")). Name them with --column, as in --column duration_ms=HEADER "
          + "or --column duration_s=HEADER, and --column ts=HEADER.")
    }
    if stored.launches <= 0, stored.duplicates == 0, reading.inputNotes[.format(.metricKit)] == nil {
      notes.append("No launch found: \(whyNoLaunch)")
    }
    return notes
  }

  private var whyNoLaunch: String {
    let seen = reading.inputNotes
    if reading.lines == 0 { return "the input was empty." }
    if seen.keys.contains(where: \.explainsFindingNothing) { return "see above." }
    if seen[.format(.segment)] != nil { return "there is no Application Opened. Turn on the SDK's life-cycle events." }
    if reading.lifecycleEvents > 0 {
      return "the log shows the app neither starting nor coming forward, or those launches were stored before. "
        + "Begin the capture before you open the app."
    }
    if let first = seen[.notUTF8]?.first { return "\(first) isn't UTF-8 text. Give the log as plain text." }
    if let first = seen[.privateText]?.first {
      return "the app's messages show <private> in place of their text, from \(first) on. Log it as public: "
        + Self.logging
    }
    if reading.rejected > 0 { return "mend the rejected lines, and ingest them again." }
    if stored.events > 0 { return "track events alone make none. Send launch or lifecycle events too." }
    if let first = seen[.tableHeader]?.first { return "the table has no rows below its header, \(first)." }
    if let first = seen[.uikitLine]?.first {
      return "UIKit's lines are there, from \(first) on, but none that tells of the app's state. Either the app wasn't "
        + "opened during the capture, or this iOS words them in a way that launchdb doesn't know."
    }
    if seen[.otherProcess] != nil {
      return "nothing came from the process named by --only-process. Check its spelling."
    }
    if let first = seen[.systemLogLine]?.first {
      return "this is the system's log, from \(first) on, but it shows no app being opened. Capture while you open the "
        + "app, with no filter on the subsystem. Before iOS 17, log the callbacks too: " + Self.logging
    }
    if let json = seen[.otherJSON], json.count * 2 >= reading.lines {
      return
        "this JSON is in no format that launchdb reads. It reads its own events, and those of XCTest, MetricKit, Segment, "
        + "RudderStack and Sentry. Export other tools' launches as CSV, and name the columns with --column."
    }
    return
      "neither the system's lines nor any callbacks are in it. Capture the system's log with launchdb watch, or log "
      + "each delegate method: " + Self.logging
  }

  /// NSLog won't do: from iOS 26 its dynamic text is redacted too.
  private static let logging = #"Logger().notice("\(#function, privacy: .public)")"#
}

extension FirstNames {
  /// The names, and which of `known` one of them may be a slip for. Nil if there are none.
  fileprivate func list(suggesting known: [String]) -> String? {
    guard !all.isEmpty else { return nil }
    let suggestions = all.filter { !known.contains($0) }.map { $0.suggestion(among: known) }
    return all.map(\.quoted).joined(separator: ", ") + "." + (suggestions.first { !$0.isEmpty } ?? "")
  }
}

extension InputNote {
  fileprivate var explainsFindingNothing: Bool {
    switch self {
    case .notText, .rewordedSystemLine, .averageOnly, .otherOS, .launchDiagnostics, .noAppStart, .ownOutput,
      .unreadTable:
      true
    default: false
    }
  }

  fileprivate func note(count: Int, first: ReadingTally.Place) -> String? {
    switch self {
    case .notText(let kind): "\(first.source) \(kind.advice)"
    case .otherJSON:
      "Ignored \(count.counting("JSON object")) with no event type, listed route or start_state (the first is on \(first))."
    case .eventAfterText:
      "Ignored \(count.counting("line")) with other text before an event (the first is \(first)). An event must be the "
        + "whole message."
    case .rewordedSystemLine:
      "Ignored \(count.counting("line")) of UIKit's in a wording that launchdb doesn't know (the first is \(first)), so "
        + "launches may be missing. Upgrade launchdb, or log the callbacks yourself."
    case .unreadTime:
      "Couldn't read the time of \(count.counting("callback")) (the first is \(first)), so those give no durations. "
        + "Begin each line with a time like 2026-03-01 10:00:00.123."
    case .ownOutput:
      "Ignored \(count.counting("record")) of launchdb's own reports (the first is on \(first)), which only tell of launches."
    case .absentColumns(let names):
      "--column names \(names.map(\.quoted).joined(separator: ", ")), which the header on \(first) doesn't have."
    case .averageOnly:
      "Ignored \(count.counting("average")) of launch times (the first is \(first)). Pipe xcodebuild's raw output, "
        + "before xcbeautify, or ingest the output of xcresulttool get test-results metrics."
    case .format(let format): format.note(records: count)
    case .droppedColumns(let names):
      "Dropped columns of \(first.source) that are no event fields: \(names.map(\.quoted).joined(separator: ", ")). To "
        + "keep one, name it property.NAME."
    case .otherOS: "Ignored \(count.counting("record")) of an OS other than iOS and iPadOS (the first is on \(first))."
    case .noAppStart:
      "Ignored \(count.counting("transaction")) of Sentry's with no app start (the first is on \(first))."
    case .launchDiagnostics:
      "Ignored \(count.counting("launch diagnostic")) of MetricKit's (the first is on \(first)). They tell only of slow "
        + "launches, and would skew every percentile. Ingest the metric payloads."
    case .simulatedPayload:
      "Stored \(count.counting("payload")) with the made-up numbers of Xcode's Simulate MetricKit Payloads (the first is "
        + "on \(first)). If that wasn't meant, undo the import with prune --source."
    case .notUTF8, .privateText, .otherProcess, .uikitLine, .systemLogLine, .tableHeader, .unreadTable: nil
    }
  }
}

extension InputNote.FileKind {
  fileprivate var advice: String {
    switch self {
    case .zip: "is a zip archive. Unzip it, and ingest what it holds."
    case .gzip: "is gzip data. Give a .gz file by its name, or pipe it through gunzip."
    case .otherArchive: "is compressed, but not with gzip. Unpack it first."
    case .utf16: "is UTF-16. Convert it with iconv -f UTF-16 -t UTF-8."
    case .database: "is an SQLite database. Add another launchdb database with launchdb merge."
    case .richText: "is rich text. Save it as plain text: in TextEdit, Format > Make Plain Text."
    }
  }
}

extension ReadingTally.Place: CustomStringConvertible {
  package var description: String { "line \(line) of \(source)" }
}
