import Foundation
import Testing

@testable import LaunchTestSupport

@Suite struct ReportTests {
  struct Row: Decodable {
    let route: String?
    let launches: Int
    let share: Double
    let background: Int
    let timed: Int
    let outliers: Int
    let measure: String?
    let percentiles: [Double?]

    init(from decoder: any Decoder) throws {
      enum Key: String, CodingKey {
        case route, launches, share, background, timed, outliers, measure
        case p50 = "p50_ms", p90 = "p90_ms", p99 = "p99_ms"
      }
      let row = try decoder.container(keyedBy: Key.self)
      (route, measure) = try (
        row.decodeIfPresent(String.self, forKey: .route), row.decode(String?.self, forKey: .measure)
      )
      (launches, background) = try (row.decode(Int.self, forKey: .launches), row.decode(Int.self, forKey: .background))
      (timed, outliers) = try (row.decode(Int.self, forKey: .timed), row.decode(Int.self, forKey: .outliers))
      share = try row.decode(Double.self, forKey: .share)
      percentiles = try [Key.p50, .p90, .p99].map { try row.decode(Double?.self, forKey: $0) }
    }
  }

  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  /// The larger count is enough for the scan to be shared between threads.
  @Test(arguments: [300, 51_000])
  func agreesWithANaiveComputation(count: Int) throws {
    var random = Seeded(count)
    let launches: [(route: String, duration: Double?)] = (0..<count).map { _ in
      let duration = random.pick([nil, 250, Double(random.below(700_000)) / 10, Double(random.below(9000)) / 10])
      return (random.pick(["background_fetch", "direct", "direct", "push"]), duration)
    }
    let lines = launches.enumerated().map {
      launchLine($0, #""route":"\#($1.route)","duration_ms":\#($1.duration?.description ?? "null")"#)
    }
    try workspace.run("ingest", input: lines.joined())

    let rows: [Row] = try workspace.run("report", "--format", "json").json()
    #expect(rows.map(\.route) == ["background_fetch", "direct", "push"])
    for row in rows {
      let own = launches.filter { $0.route == row.route }
      let timed = own.compactMap(\.duration).filter { $0 <= 60_000 }.sorted()
      let outliers: Int = own.compactMap(\.duration).count - timed.count
      #expect(row.launches == own.count)
      #expect(row.timed == timed.count)
      #expect(row.outliers == outliers)
      #expect(row.background == (row.route == "background_fetch" ? own.count : 0))
      #expect(row.share == Double(own.count) / Double(count))
      for (percent, found) in zip([0.5, 0.9, 0.99], row.percentiles) {
        let place = Double(timed.count - 1) * percent
        let lower = timed[Int(place)]
        let upper = timed[Int(place.rounded(.up))]
        #expect(abs((found ?? -1) - (lower + (upper - lower) * (place - place.rounded(.down)))) < 1e-5)
      }
    }
  }

  private func ingestAFew() throws {
    let fields = [
      #""route":"push","os_version":"17.10","duration_ms":100,"device":"iPhone15,2""#,
      #""route":"push","os_version":"17.10","duration_ms":300,"measure":"xctest","device":"iPad13,1""#,
      #""route":"push","os_version":"9.3","duration_ms":70000,"detail":"sale""#,
      #""route":"push","os_version":"17.4","outcome":"incomplete""#,
      #""route":"location","url":"Shop://Cart/1","handled":false"#, #""app":"x""#,
    ]
    try workspace.run("ingest", input: fields.enumerated().map { launchLine($0 * 20_000, $1) }.joined())
  }

  @Test func theTableIsAlignedAndEndsWithNotes() throws {
    try ingestAFew()
    let outcome = try workspace.run("report")
    #expect(
      outcome.output == """
        route     os_version  start_state  launches  share      timed  p50_ms  p90_ms  p99_ms
        location  -           unknown             1   17% ██        0      -       -       -
        push      9.3         unknown             1   17% ██        0      -       -       -
        push      17.4        unknown             1   17% ██        0      -       -       -
        push      17.10       unknown             2   33% ████      2  200.0*  280.0*  298.0*
        unknown   -           unknown             1   17% ██        0      -       -       -

        """)
    for note in [
      "1 outlier over 60 s", "1 background launch", "1 incomplete launch", "mixed measures", "unknown route",
    ] {
      #expect(outcome.errors.contains(note))
    }
  }

  @Test(arguments: [
    ("--os-version 17", 3), ("--os-version=17.10", 2), ("--os-version none", 2), ("--os-major 9", 1),
    ("--route remoteNotification,location", 5),
    ("--device iPhone15,2", 1), ("--device iPhone15,2,iPad13,1", 2), ("--link shop://cart", 1), ("--handled false", 1),
    ("--detail sale", 1),
    ("--day 2026-03-02", 3), ("--day 2026-03-02 --timezone Asia/Tokyo", 2), ("--until 2026-03-02", 3),
    ("--since 2026-03-03T07:13:20Z", 2),
    ("--since 1h", 0), ("--outcome incomplete --start-state unknown", 1),
  ])
  func filtersPickTheSameLaunchesInEveryCommand(flags: String, count: Int) throws {
    try ingestAFew()
    let rows: [Row] = try workspace.shell("launchdb report --format json --by day,detail \(flags)").json()
    #expect(rows.map(\.launches).reduce(0, +) == count)
    #expect(try workspace.shell("launchdb list --format csv \(flags)").lines.count == count + 1)
  }

  @Test func dimensionsKeepTheirTypesInJSON() throws {
    try ingestAFew()
    let output = try workspace.run("report", "--by", "os_major,handled", "--format", "json").output
    #expect(output.contains(#"{"os_major":9,"handled":null,"launches":1,"#))
    #expect(output.contains(#"{"os_major":null,"handled":false,"#))
    #expect(
      try workspace.run("report", "--by", "os_major", "--max-duration", "2m", "--format", "csv").lines[1].contains(
        ",70000.0,"))
  }

  @Test func anEmptyResultSaysWhy() throws {
    #expect(try workspace.run("report").code == 66)
    try workspace.run("ingest")
    #expect(try workspace.run("report").errors.contains("nothing that was ingested"))
    try ingestAFew()
    #expect(
      try workspace.run("report", "--route", "siri").errors.contains(
        "No launches match the filters. The database has 6"))
    #expect(try workspace.run("report", "--route", "siri", "--format", "json").output == "[]\n")
  }

  @Test func usersTextStaysText() throws {
    try workspace.run("ingest", input: launchLine(1, #""duration_ms":1,"app":"=cmd|'x'\u001b[31m\n<script>*a*\"""#))
    func report(_ format: String) throws -> String {
      try workspace.run("report", "--by", "app", "--format", format).output
    }
    #expect(try report("table").contains(#"=cmd|'x'\u{1b}[31m\n<script>*a*""#))
    #expect(try report("csv").contains("\"'=cmd|'x'\\u{1b}[31m\n<script>*a*\"\"\","))
    #expect(try report("markdown").contains(#"| =cmd\|'x'\\u{1b}\[31m\\n&lt;script>\*a\*" |"#))
    #expect(try report("html").contains("&lt;script&gt;"))
    #expect(try !report("html").contains("<script"))
    #expect(try report("json").contains(#"\u001b[31m\n"#))
    try workspace.run("ingest", input: launchLine(2, #""route":"push","app":"@team""#))
    #expect(try report("markdown").contains("| @&#8203;team |"))
  }

  @Test(arguments: [
    "sed 's/$/\\r/'", "(printf '\\xef\\xbb\\xbf'; cat)", "perl -0pe 's/\\n$//'", "(echo '['; sed '$!s/$/,/'; echo ']')",
    #"perl -pe 's/^\{("type":"\w+"),(.*)\}$/{$2,$1}/'"#, #"perl -pe 's/(\d)T(\d[^"]*)Z/$1 $2 +0000/'"#,
    #"perl -pe 's/"duration_ms":([\d.]+)/"durationMs":"$1"/'"#,
  ])
  func theSampleSavedAnotherWayGivesTheSameReport(resave: String) throws {
    try workspace.shell("head -n 600 '\(repository)/examples/launches.jsonl' > sample")
    let report = "launchdb report --format csv --by day,route,start_state"
    let clean = try workspace.shell("launchdb ingest sample && \(report)")
    let other = try workspace.shell(
      "export LAUNCHDB=other.db; cat sample | \(resave) > other; ! cmp -s other sample && launchdb ingest other && \(report)"
    )
    #expect(clean.lines.count > 10)
    #expect(other.output == clean.output)
  }
}
