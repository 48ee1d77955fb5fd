import LaunchFormats
import LaunchModel
import LaunchStore

/// Whether launches have moved over time. A point is one period, since a whole night on a CI machine can be slow.
package struct Trend: Sendable {
  package struct Settings: Sendable {
    package var threshold = 0.05
    package var period = LaunchDimension.day
    package var moreDimensions: [LaunchDimension] = []

    package init() {}
  }

  package struct Point: Sendable {
    /// An index into `periods`.
    package let period: Int
    /// A group's median, or the level of a fixed mix of groups.
    package let milliseconds: Double
    package let timed: Int
    let variance: Double
  }

  package struct Step: Sendable {
    package let since: Int
    package let before: Double
    package let after: Double
  }

  /// Which app versions, if any, a slowdown is attributed to.
  package enum Blame: Equatable, Sendable {
    /// Each is slower than the version before it, on the same days.
    case versions([String])
    case everyVersion
    /// The only version got slower by itself.
    case sameVersion(String)
    /// One took over from the other with no days in common, so nothing tells the version from the date.
    case replacement(new: String, old: String)
  }

  package struct Figures: Sendable {
    package var points: [Point] = []
    package var before: Double?
    package var after: Double?
    /// The period in which the slower, faster or broken stretch began.
    package var since: Int?
    package var steps: [Step] = []
    package var isCreep = false
    package var verdict = Verdict.skipped
    package var causes: [PhaseChange] = []
    package var blame: Blame?
    /// For a broken row.
    package var failures: (before: Failures, after: Failures)?
    /// The periods that `before` and `after` are of.
    var stretches: (before: ClosedRange<Int>, after: ClosedRange<Int>)?

    package var timed: Int { points.reduce(0) { $0 + $1.timed } }
    package var change: Double? { before.flatMap { before in after.map { max($0, 0.001) / max(before, 0.001) - 1 } } }
  }

  package typealias Row = GroupRow<Figures>
  package typealias Overall = OverallRow<Figures>

  package static let fewestPoints = SeriesFit.fewestPoints

  package let dimensions: [LaunchDimension]
  package let settings: Settings
  /// In the order of their first launches.
  package let periods: [String]
  package var rows: [Row] = []
  /// One for each app, starting state and measure.
  package var overall: [Overall] = []
  package var hasInstalls = false
  /// How many launches were left out for having a debugger attached, and for coming from a wrong clock.
  package private(set) var leftOut = (debugged: 0, misdated: 0)
  package let zone: Zone
  package private(set) var noResults: NoResults?
  package var complaintAboutPhase: String?

  package func count(_ verdict: Verdict) -> Int { rows.count { $0.verdict == verdict } }
  /// The overall rows that say more than a group's own row does.
  package var pooled: [Overall] { overall.filter { $0.groups > 1 || hasInstalls } }

  package func fails(_ row: Row) -> Bool { row.verdict.isRegression && !hasInstalls }
}

extension Trend {
  package init(of selection: Selection, settings: Settings, in snapshot: Snapshot) throws {
    let table = try Scan(
      of: selection, reading: Population.dimensions + settings.moreDimensions + [settings.period], with: .sampledPhases,
      in: snapshot
    ).table()
    let rows = table.rows()
    self.init(of: rows, settings: settings, in: table)
    noResults = rows.isEmpty ? try NoResults(of: snapshot, filter: selection.filter) : nil
    complaintAboutPhase = table.complaintAboutPhase
  }

  init(of rows: LaunchTable.Rows, settings: Settings, in table: LaunchTable) {
    let population = Population(table)
    let usable = population.usableOverTime(rows)
    self = TrendJudge(rows: usable.rows, settings: settings, in: population).trend
    leftOut = usable.leftOut
  }
}
