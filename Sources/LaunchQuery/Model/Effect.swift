/// A regression in the head compared with its base: its kind, its size and the cohort that it affects.
package struct Effect: Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case fails, slower, stalls
    case deadLink = "dead_link"
  }

  package let kind: Kind
  package var who: Cohort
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

/// Other explanations for an app version's slowdown that the data can't rule out.
package struct Caveats: OptionSet, Sendable {
  package let rawValue: Int

  package init(rawValue: Int) {
    self.rawValue = rawValue
  }

  /// The versions share too few days.
  package static let date = Caveats(rawValue: 1)
  /// The version is under two weeks old, and nothing marks its first launches.
  package static let firstLaunches = Caveats(rawValue: 2)
}

extension Caveats {
  /// `model` is of two app versions. The head first ran `age` days before the latest launch.
  init(about model: SideModel, age: Int) {
    self = model.sharesDays ? [] : .date
    if age < 14, !model.population.records(.firstLaunch, in: model.sides) { insert(.firstLaunches) }
  }
}
