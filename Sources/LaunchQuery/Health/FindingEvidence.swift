import Foundation
import LaunchModel

/// The data behind a finding, for the page: the distributions, the phases, the change on each phone and OS, and
/// examples.
package struct FindingEvidence: Sendable {
  /// How the times of each side are spread, in bins that grow by a constant factor.
  package struct Distribution: Sendable {
    /// In milliseconds. There is one more than there are bins.
    package let edges: [Double]
    /// For the base and the head: each bin's share of its launches.
    package let shares: [[Double]]
  }

  /// The change on one phone or system.
  package struct Part: Sendable {
    package let name: String
    package let launches: Int
    /// Times in milliseconds, or rates.
    package let before: Double
    package let after: Double
    package let isClear: Bool
  }

  package struct Example: Sendable {
    package let key: EventKey
    package let labels: Labels
    package let kind: Launch.Kind
    package let milliseconds: Double?
    package let phases: [(phase: PhaseName, start: Double, milliseconds: Double)]
  }

  private static let bins = 40
  private static let mostParts = 16

  package let distribution: Distribution?
  package let phases: [PhaseChange]
  package let byPhone: [Part]
  package let bySystem: [Part]
  package let examples: [Example]

  init(for finding: Finding) {
    let observations = finding.observations
    let population = observations.controls.population
    let who = finding.kind == .deadLink ? Cohort.everyone : finding.effect.who
    let isHit = who.matcher(in: population)
    let hasState = population.column(.startState).matcher { [state = finding.startState.rawValue] in $0 == state }
    let isFirst = population.column(.firstLaunch).matcher { $0 == "true" }
    // A new version has many more first launches, which would shift its whole distribution.
    let typical = observations.rows.indices.filter {
      let row = observations.rows[$0]
      return isHit(row) && hasState(row) && (who.dimension == .firstLaunch || !isFirst(row))
    }
    let sides = observations.sides(of: typical)
    distribution =
      finding.kind == .slower || finding.kind == .stalls
      ? Self.distribution(of: Self.timesOnOnePhone(of: sides, in: population)) : nil
    phases = finding.kind == .slower ? finding.effect.phases : finding.effect.causes

    func parts(by dimension: LaunchDimension, isNarrowed: Bool) -> [Part] {
      Self.parts(
        of: finding, by: dimension,
        among: observations.rows.indices.filter { !isNarrowed || isHit(observations.rows[$0]) })
    }
    byPhone = parts(by: .device, isNarrowed: who.dimension != .device)
    bySystem = parts(by: .osVersion, isNarrowed: who.dimension != .osMajor && who.dimension != .osVersion)

    let harmed =
      [typical, Array(observations.rows.indices)].lazy.map { indices in
        observations.sides(of: indices.filter { finding.kind == .slower || observations.outcomes[$0] > 0 })[1]
      }.first { !$0.isEmpty } ?? []
    examples = Self.examples(among: harmed, in: population.table)
  }

  /// Phones differ threefold in speed, which would blur a second hump. So each time is scaled by how its model of phone
  /// compares with the others in the base.
  private static func timesOnOnePhone(of sides: [LaunchTable.Rows], in population: Population) -> [[Double]] {
    let table = population.table
    let usual = sides[0].compactMap(table.milliseconds).median ?? 1
    var scales: [String?: Double] = [:]
    for phone in population.groups(by: [.device], of: sides[0]) where phone.rows.count >= 10 {
      scales[phone.values[0]] = phone.rows.compactMap(table.milliseconds).median.map { usual / max($0, 0.001) }
    }
    let phones = population.column(.device)
    return sides.map { $0.compactMap { row in table.milliseconds(of: row).map { $0 * (scales[phones[row]] ?? 1) } } }
  }

  private static func distribution(of sides: [[Double]]) -> Distribution? {
    guard sides.allSatisfy({ $0.count >= 30 }), let low = sides.compactMap({ $0.percentile(0.5) }).min(),
      let high = sides.compactMap({ $0.percentile(99.3) }).max()
    else { return nil }
    let start = low.logMilliseconds - 0.1
    let width = (high.logMilliseconds + 0.1 - start) / Double(bins)
    let shares = sides.map { times in
      var shares = [Double](repeating: 0, count: bins)
      for bin in times.map({ Int((($0.logMilliseconds - start) / width).rounded(.down)) })
      where shares.indices.contains(bin) {
        shares[bin] += 1 / Double(times.count)
      }
      return shares
    }
    return Distribution(edges: (0...bins).map { exp(start + width * Double($0)) }, shares: shares)
  }

  private static func parts(of finding: Finding, by dimension: LaunchDimension, among indices: [Int]) -> [Part] {
    let observations = finding.observations
    let table = observations.controls.table
    let whole = observations.controls.population.column(dimension)
    let column = Column(whole.values, indexedBy: observations.rows.map { Int32(whole.code(of: $0)) })
    let groups = RowGroup.split(indices, by: [column]).filter {
      $0.values[0] != nil && observations.sides(of: $0.rows).allSatisfy { $0.count >= 10 }
    }
    guard groups.count > 1 else { return [] }
    let largest = Set(groups.sorted { $0.rows.count > $1.rows.count }.prefix(mostParts).map(\.values))
    return groups.filter { largest.contains($0.values) }.compactMap { group in
      let sides = observations.sides(of: group.rows)
      let name = group.values[0] ?? ""
      guard finding.kind == .slower else {
        let counts = [group.rows.prefix(sides[0].count), group.rows.suffix(sides[1].count)].map { indices in
          Failures(failed: indices.count { observations.outcomes[$0] > 0 }, attempted: indices.count)
        }
        return Part(
          name: name, launches: sides[1].count, before: counts[0].rate, after: counts[1].rate,
          isClear: Failures.chanceOfRise(in: [(counts[0], counts[1])]) < 0.01)
      }
      return SideModel(
        .logTime, sides: sides, controls: observations.controls,
        outcome: { table.logMilliseconds(of: $0) }
      ).map { model in
        let estimate = model.estimate(of: model.rest)
        return Part(
          name: name, launches: sides[1].count, before: estimate.base, after: estimate.head,
          isClear: model.rest.isClear(at: 0.005))
      }
    }
  }

  /// The launches at the three quartiles of their times.
  private static func examples(among rows: LaunchTable.Rows, in table: LaunchTable) -> [Example] {
    let sorted = rows.sorted { table.anyMilliseconds(of: $0) ?? 0 < table.anyMilliseconds(of: $1) ?? 0 }
    return Set((1...3).map { sorted.count * $0 / 4 }).sorted().filter(sorted.indices.contains).map { place in
      let row = sorted[place]
      return Example(
        key: table.keys[row], labels: table.shared.labels[Int(table.labelIDs[row])], kind: table.kind(of: row),
        milliseconds: table.anyMilliseconds(of: row),
        phases: table.phases[row].prefix(24).map {
          (table.phases.names[Int($0.name)], Double($0.start), $0.milliseconds)
        })
    }
  }
}

extension Finding.Observations {
  /// The launches of the base and of the head, among the observations with these indices.
  fileprivate func sides(of indices: [Int]) -> [LaunchTable.Rows] {
    [indices.filter { $0 < baseCount }, indices.filter { $0 >= baseCount }].map { $0.map { rows[$0] } }
  }
}
