/// The versions of one app, or of the system, and what each is to be compared with.
struct VersionHistory: Sendable {
  struct Entry: Sendable {
    let version: AppVersion
    /// In order of time, and never empty.
    let rows: LaunchTable.Rows
    let isRelease: Bool
  }

  /// A version is compared over the days around its arrival, so that its verdict doesn't drift for ever. The days before
  /// should reach back to the base's own roll-out, which is when most of its first launches were.
  private static let daysBefore: Int32 = 35
  private static let daysAfter: Int32 = 21

  /// The lowest first.
  let entries: [Entry]
  private let population: Population

  /// Lists the versions that begin with a number and have enough launches. If `releases` is nil, every version counts
  /// as a release.
  init(
    of dimension: LaunchDimension, among rows: LaunchTable.Rows, releases: [AppVersion]? = nil,
    in population: Population
  ) {
    self.population = population
    entries = population.groups(by: [dimension], of: rows).compactMap { group in
      let version = AppVersion(group.values[0] ?? "")
      guard !version.number.isEmpty, group.rows.count >= ReleaseList.fewestLaunches else { return nil }
      return Entry(version: version, rows: group.rows, isRelease: releases?.contains(version) ?? true)
    }.sorted { $0.version < $1.version }
  }

  func firstDay(of entry: Entry) -> Int32 { population.days[entry.rows[0]] }

  /// The release before it. One that few people ran is passed over, and so is a patch of an older line that came later.
  func base(of head: Entry) -> Entry? {
    let lower = entries.filter { $0.version < head.version }
    let releases = lower.filter(\.isRelease)
    let used = releases.filter { $0.rows.count >= min(500, head.rows.count / 10) }
    return used.last { firstDay(of: $0) <= firstDay(of: head) + 1 } ?? used.last ?? releases.last ?? lower.last
  }

  /// The launches of each that are compared. A head may have been with testers for long, so its weeks count from the
  /// day by which it had a tenth of its launches.
  func sides(base: Entry, head: Entry) -> [LaunchTable.Rows] {
    let days = population.days
    let last = days[head.rows[head.rows.count / 10]] + Self.daysAfter
    let first = min(firstDay(of: head), days[base.rows[base.rows.count * 9 / 10]]) - Self.daysBefore
    return [base, head].map { $0.rows.filter { days[$0] >= first && days[$0] <= last } }
  }
}
