/// Some harm that a head does, compared with its base.
package struct Effect: Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case fails, slower, stalls
    case deadLink = "dead_link"
  }

  package let kind: Kind
  package var who: Audience
  /// Those who are hit, on each side: their time in milliseconds, or else their rate.
  package let before: Double
  package let after: Double
  /// The slowdown as a fraction, or else the rise in the rate.
  package let change: Double
  /// With 95% confidence.
  package let interval: ClosedRange<Double>
  /// The phases that explain it, the largest first.
  package var causes: [PhaseChange] = []
  /// Every phase of those who are hit, for a change in times.
  package var phases: [PhaseChange] = []
  /// The change on its regression's scale.
  let size: Double

  package var verdict: Verdict { kind == .slower ? .slower : kind == .stalls ? .stalls : .broken }
}

/// What else could explain a slowdown of an app version, for all that the data shows.
package struct Doubts: OptionSet, Sendable {
  package let rawValue: Int

  package init(rawValue: Int) {
    self.rawValue = rawValue
  }

  /// The versions share too few days.
  package static let date = Doubts(rawValue: 1)
  /// The version is under two weeks old, and nothing marks its first launches.
  package static let firstLaunches = Doubts(rawValue: 2)
}

extension Doubts {
  /// `model` is of two app versions. The head first ran `age` days before the latest launch.
  init(about model: SideModel, age: Int) {
    self = model.sharesDays ? [] : .date
    if age < 14, !model.population.records(.firstLaunch, in: model.sides) { insert(.firstLaunches) }
  }
}
