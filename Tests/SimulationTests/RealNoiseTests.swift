import Foundation
import Testing

@testable import LaunchFormats
@testable import LaunchModel
@testable import LaunchQuery
@testable import LaunchTestSupport

/// A CI job's five cold starts.
private struct Job {
  let seconds: Double
  let commit: String
  let durations: [Double]

  func launches(run: String, times factor: Double = 1, pair: Int? = nil) -> [Launch] {
    durations.enumerated().map { number, duration in
      var launch = Launch(at: seconds + Double(number), duration * factor, run: run)
      launch.properties = pair.map { #"{"pair":\#($0)}"# }
      return launch
    }
  }
}

/// The gates on the noise of CI machines: a real app's, where `../shared/series` has it, and made-up noise like it.
@Suite struct RealNoiseTests {
  enum Source: CaseIterable {
    case madeUp, real

    static var available: [Source] { FileManager.default.fileExists(atPath: path) ? allCases : [.madeUp] }
    static let path = repository + "/../shared/series/element-x-ios.csv"
  }

  private func jobs(from source: Source, hosted: Bool) throws -> [Job] {
    guard source == .real else {
      var random = Seeded(1)
      return (0..<(hosted ? 120 : 300)).map { number in
        let luck = (hosted ? 0.14 : 0.02) * random.normal() + (!hosted && random.chance(0.02) ? 0.15 : 0)
        let durations = (0..<5).map { _ in 900 * exp(luck + (hosted ? 0.4 : 0.05) * abs(random.normal())) }
        return Job(seconds: Double(number) * 43_200, commit: "a", durations: durations)
      }
    }
    let rows = try String(contentsOfFile: Source.path, encoding: .utf8).split(whereSeparator: \.isNewline)
    let machine = hosted ? "hosted" : "dedicated"
    let table: [[String]] = rows.map { $0.components(separatedBy: ",") }
    return try table.filter { $0[0] == machine }.map { (cells: [String]) -> Job in
      let time = try #require(cells[1].withBytes(WrittenTime.init)?.instant)
      let seconds: Double = Double(time - nineOClock) / 1e6
      let durations: [Double] = cells[3...].compactMap { (cell: String) in Double(cell) }
      return Job(seconds: seconds, commit: cells[2], durations: durations)
    }
  }

  private func unchanged(_ jobs: [Job]) -> [Int] {
    jobs.indices.dropFirst(6).filter { jobs[$0].commit == jobs[$0 - 1].commit }
  }

  private func share<T>(of trials: [T], _ name: String, where isMet: (T) -> Bool) -> Double {
    let share = Double(trials.count(where: isMet)) / Double(trials.count)
    print("FIGURE \(name): \(String(format: "%.1f", share * 100))% of \(trials.count)")
    return share
  }

  /// Each job against the last 30 launches before it, as it was and made 20% slower.
  private func againstMain(_ jobs: [Job]) -> [(same: Comparison, slower: Comparison)] {
    let main = jobs.flatMap { $0.launches(run: "main") }
    let table = LaunchTable(main + jobs.flatMap { $0.launches(run: "same") + $0.launches(run: "slower", times: 1.2) })
    let runs = table.column(.run)
    let rows = Dictionary(grouping: table.rows()) { runs[$0] ?? "" }
    var settings = Comparison.Settings()
    settings.last = 30
    return unchanged(jobs).map { index in
      func compare(_ run: String) -> Comparison {
        Comparison(
          base: Array(rows["main", default: []].prefix(index * 5)),
          head: Array(rows[run, default: []][index * 5..<index * 5 + 5]),
          varying: [.run], settings: settings, in: table)
      }
      return (compare("same"), compare("slower"))
    }
  }

  @Test(arguments: Source.available) func oneDedicatedJobAgainstMain(source: Source) throws {
    let results = againstMain(try jobs(from: source, hosted: false))
    #expect(share(of: results, "\(source) job, unchanged") { $0.same.hasFailed } <= 0.04)
    #expect(share(of: results, "\(source) job, +20%") { $0.slower.hasFailed } >= 0.88)
  }

  @Test(arguments: Source.available) func aHostedJobAdmitsThatItSeesLittle(source: Source) throws {
    let results = againstMain(try jobs(from: source, hosted: true))
    #expect(
      share(of: results, "\(source) hosted job, admits") { $0.same.rows[0].change?.detectable ?? 0 > 0.3 } >= 0.95)
  }

  @Test(arguments: Source.available, [false, true]) func pairsOfNeighbouringJobs(source: Source, hosted: Bool) throws {
    let jobs = try jobs(from: source, hosted: hosted)
    let seconds = unchanged(jobs)
    var random = Seeded(2)
    let trials = (0..<300).map { _ in
      (0..<(hosted ? 20 : 6)).map { _ in (index: random.pick(seconds), swaps: random.below(2)) }
    }
    func failing(times factor: Double) -> Double {
      share(of: trials, "\(source) pairs, hosted \(hosted), ×\(factor)") { pairs in
        let launches = pairs.enumerated().flatMap { number, pair in
          jobs[pair.index - 1 + pair.swaps].launches(run: "main", pair: number)
            + jobs[pair.index - pair.swaps].launches(run: "pr", times: factor, pair: number)
        }
        return Comparison(launches) { $0.pairing = .property("pair") }.hasFailed
      }
    }
    #expect(failing(times: 1) <= (hosted ? 0.06 : 0.03))
    #expect(failing(times: hosted ? 1.2 : 1.1) >= (hosted ? 0.75 : 0.85))
  }

  @Test(arguments: Source.available) func trendsOverThirtyDays(source: Source) throws {
    // The real series is level from this day on.
    let level = source == .real ? Double(try #require(Day("2023-07-11")).start - nineOClock.microseconds) / 1e6 : 0
    func day(of job: Job) -> Day { Day(containing: nineOClock.microseconds + Int64(job.seconds * 1e6)) }
    let byDay: [Day: [Job]] = Dictionary(
      grouping: try jobs(from: source, hosted: false).filter { $0.seconds >= level }, by: day)
    let days: [[Job]] = byDay.keys.sorted().compactMap { byDay[$0] }
    let windows: [[[Job]]] = days.indices.dropLast(29).map { (first: Int) in Array(days[first...].prefix(30)) }
    func failing(_ name: String, factor: (_ day: Int) -> Double) -> Double {
      share(of: windows, "\(source) trend, \(name)") { window in
        let launches = window.enumerated().flatMap { day, jobs in
          jobs.flatMap { $0.launches(run: "main", times: factor(day)) }
        }
        return Trend(launches, threshold: 0.1).hasFailed
      }
    }
    #expect(failing("unchanged") { _ in 1 } <= 0.06)
    #expect(failing("fixed") { (10..<20).contains($0) ? 1.2 : 1 } <= 0.06)
    #expect(failing("last night") { $0 == 29 ? 1.2 : 1 } >= 0.9)
    #expect(failing("gain lost") { (10..<23).contains($0) ? 0.8 : 1 } >= 0.9)
  }
}
