import LaunchModel
import LaunchText

/// The launches that a change affects: everyone, or the launches that have one of some values in one dimension.
package struct Cohort: Equatable, Sendable {
  package static let everyone = Cohort(dimension: nil, values: [])

  package let dimension: LaunchDimension?
  package let values: [String]
  /// For some phones: the others that were seen.
  package var spared: [String] = []

  package static func == (left: Self, right: Self) -> Bool {
    left.dimension == right.dimension && left.values == right.values
  }

  func matcher(in population: Population) -> @Sendable (_ row: Int) -> Bool {
    guard let dimension else { return { _ in true } }
    return population.column(dimension).matcher { $0.map(values.contains) ?? false }
  }

  /// Those worth trying: first launches, each route, each system, and the slowest phone, the slowest two, and so on.
  static func candidates(among rows: LaunchTable.Rows, in population: Population) -> [Cohort] {
    func commonest(_ dimension: LaunchDimension) -> [(cohort: Cohort, rows: LaunchTable.Rows)] {
      population.groups(by: [dimension], of: rows).sorted { $0.rows.count > $1.rows.count }.prefix(12).compactMap {
        group in
        group.values[0].map { (Cohort(dimension: dimension, values: [$0]), group.rows) }
      }
    }
    let majors = commonest(.osMajor)
    // The only version of a major release is that release over again.
    let versions = commonest(.osVersion).filter { version in !majors.contains { $0.rows == version.rows } }
    let single = (commonest(.route) + majors + versions).map(\.cohort)
    let phones = phonesFromSlowest(among: rows, in: population)
    let slowest = phones.indices.dropFirst().map {
      Cohort(dimension: .device, values: phones[..<$0].sorted(by: Version.precedes), spared: Array(phones[$0...]))
    }
    return [Cohort(dimension: .firstLaunch, values: ["true"])] + single + slowest
  }

  /// Each install counts once, so that one heavy user doesn't decide how fast a model is.
  private static func phonesFromSlowest(among rows: LaunchTable.Rows, in population: Population) -> [String] {
    let installs = population.column(.install)
    let phones = population.groups(by: [.device], of: rows).sorted { $0.rows.count > $1.rows.count }.prefix(80)
    return phones.compactMap { phone -> (name: String, time: Double)? in
      var seen: Set<Int> = []
      let times = phone.rows.filter { installs[$0] == nil || seen.insert(installs.code(of: $0)).inserted }
        .compactMap(population.table.milliseconds)
      return phone.values[0].flatMap { name in times.median.map { (name, $0) } }
    }.sorted { $0.time > $1.time }.map(\.name)
  }
}
