import Foundation
import Testing

@testable import LaunchTestSupport

/// Runs the logs of `Tests/Conformance`, whose README explains the expectations.
@Suite struct ConformanceTests {
  private typealias Object = [String: JSON]

  private enum JSON: Decodable, Equatable {
    case null, number(Double), text(String)

    init(from decoder: any Decoder) throws {
      let value = try decoder.singleValueContainer()
      if value.decodeNil() {
        self = .null
      } else if let number = (try? value.decode(Double.self)) ?? (try? value.decode(Bool.self)).map({ $0 ? 1 : 0 }) {
        self = .number(number)
      } else {
        self = .text(try value.decode(String.self))
      }
    }

    func isClose(to other: JSON?) -> Bool {
      if case (.number(let left), .number(let right)?) = (self, other) {
        abs(left - right) < 0.0011
      } else {
        self == other
      }
    }
  }

  private struct Expected: Decodable {
    let launches: [Object]
    let args: [String]?
    let exit: Int32?
    let summary: Object?
    let absent: [String]?
    let histograms: [Object]?
    let phases: [Object]?
  }

  private static let root = repository + "/Tests/Conformance/"
  static let files = (FileManager.default.subpaths(atPath: root) ?? []).filter {
    $0.contains("/") && !$0.hasSuffix("/expected.json")
  }.sorted()

  @Test func theCasesAreThere() {
    #expect(Self.files.count > 90)
  }

  @Test(arguments: files) func aLogGivesItsKnownLaunchesOnce(file: String) throws {
    let url = URL(fileURLWithPath: Self.root + file)
    let answers = try Data(contentsOf: url.deletingLastPathComponent().appendingPathComponent("expected.json"))
    let expected = try #require(JSONDecoder().decode([String: Expected].self, from: answers)[url.lastPathComponent])
    let workspace = try Workspace()
    let ingest = "launchdb ingest --json " + (expected.args ?? []).map { "'\($0)' " }.joined()

    let first = try workspace.shell(ingest + "'\(url.path)'")
    #expect(first.code == expected.exit ?? 0)
    compare([try first.json(Object.self)], with: [expected.summary ?? [:]])
    #expect(try workspace.shell(ingest + "'\(url.path)'").json(Object.self)["events"] == .number(0))

    func query(_ sql: String) throws -> [Object] { try workspace.run("sql", "--format", "json", sql).json() }
    let launches = try query("select * from launches order by ts")
    compare(launches, with: expected.launches)
    if let histograms = expected.histograms {
      compare(try query("select * from histograms order by kind, low_ms"), with: histograms)
    }
    if let phases = expected.phases {
      let steps = try query("select * from phases where kind = 'step'")
      let byLaunch = launches.map { launch in
        steps.filter { $0["launch_id"] == launch["id"] }.reduce(into: Object()) { found, step in
          if case .text(let name) = step["name"] { found[name] = step["duration_ms"] }
        }
      }
      compare(byLaunch, with: phases)
    }
    for text in expected.absent ?? [] { #expect(try !workspace.read("launches.db").contains(text)) }
  }

  private func compare(_ rows: [Object], with expected: [Object]) {
    #expect(rows.count == expected.count)
    for (row, wanted) in zip(rows, expected) {
      for (column, value) in wanted {
        #expect(value.isClose(to: row[column]), "\(column) should be \(value) in \(row)")
      }
    }
  }
}
