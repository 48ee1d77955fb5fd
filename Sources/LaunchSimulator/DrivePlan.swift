import LaunchModel

/// The openings that `drive` makes, in their order.
package struct DrivePlan {
  package struct Scenario: Hashable {
    /// Nil for a plain launch.
    package let url: String?
    package let isCold: Bool

    /// `shop://cart, cold`.
    package var name: String { "\(url.map(Secrets().redact(url:)) ?? "direct"), \(isCold ? "cold" : "backgrounded")" }
  }

  package let scenarios: [Scenario]
  private let repeats: Int
  private let warmUps: Int

  package init(urls: [String], from states: [StartState], repeats: Int, warmUps: Int) throws {
    if let odd = urls.first(where: { $0.link == nil }) {
      throw Failure(.usage, "\(odd.quoted) isn't a URL. Give its scheme too, as in shop://cart.")
    }
    var seen: Set<Scenario> = []
    scenarios = ([nil] + urls).flatMap { url in states.map { Scenario(url: url, isCold: $0 == .notLoaded) } }
      .filter { seen.insert($0).inserted }
    self.repeats = min(repeats, 1_000_000)
    self.warmUps = min(warmUps, 1_000_000)
  }

  package var count: Int { scenarios.count * (warmUps + repeats) }

  /// The scenarios take turns, so that a machine that slows down slows them all.
  subscript(number: Int) -> (scenario: Scenario, isWarmUp: Bool) {
    (scenarios[number % scenarios.count], number < scenarios.count * warmUps)
  }

  var customSchemes: [String] {
    let urls = scenarios.compactMap(\.url).filter { Route(opening: $0) == .urlScheme }
    return Set(urls.map { String($0.prefix { $0 != ":" }).lowercased() }).sorted()
  }
}
