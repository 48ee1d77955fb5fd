import LaunchFormats
import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchStore

extension Flag {
  fileprivate static let launches = Flag(name: "launches", help: "Write the launches view instead of the events.")
}

extension Command {
  static let export = Command(
    name: "export", summary: "Write the events, or the launches, as JSON lines.",
    discussion: """
      ingest reads the events back into the same launches, with the same ids, given the same rules. Each MetricKit
      payload is a line of the type histogram.
      """,
    flags: [.db, .launches], examples: ["launchdb export | gzip > events.jsonl.gz", "launchdb export --launches"]
  ) { arguments in
    try arguments.reading { snapshot in
      try BufferedOutput.writing { output in
        guard arguments.has(.launches) else {
          try snapshot.forEachPayload { try output.write(line: $0.json) }
          // Each file's bookmark goes with its first untimed event, so that the file is still known where this is read.
          var bookmarks = Dictionary(try snapshot.bookmarks().map { ($0.fileVersion, $0) }) { first, _ in first }
          var encoder = EventExporter()
          return try snapshot.forEachEvent { event in
            let bookmark =
              event.writtenClock == 0 ? bookmarks.removeValue(forKey: event.key.hash &- Int64(event.line)) : nil
            try output.write(line: encoder.json(of: event, bookmark: bookmark))
          }
        }
        let query = try UserQuery("SELECT * FROM launches", in: snapshot)
        let columns = query.columns
        try query.forEachRow { try output.write(line: RowStream.jsonObject(columns: columns, row: $0)) }
      }
    }
    return .success
  }
}
