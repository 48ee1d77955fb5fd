import Foundation

@testable import LaunchFormats
@testable import LaunchModel
@testable import LaunchQuery

extension Launch {
  /// A cold start. With no duration it is incomplete.
  init(at seconds: Double, _ milliseconds: Double?, run: String? = nil, route: String = "direct") {
    var labels = Labels()
    labels.run = run
    self.init(
      key: EventKey(time: nineOClock + Int64(seconds * 1e6), hash: 0),
      kind: Kind(
        route: Route(stored: route), startState: .notLoaded, outcome: milliseconds == nil ? .incomplete : .foreground,
        measure: milliseconds == nil ? nil : "reported", link: nil, handled: nil), labels: labels,
      durationMilliseconds: milliseconds, url: nil, detail: nil, properties: nil)
  }

  /// As a `launch` event.
  var line: String {
    JSONObjectWriter { object in
      object.add("ts", key.time.text())
      object.add("route", kind.route.name)
      object.add("start_state", kind.startState.rawValue)
      object.add("outcome", kind.outcome.rawValue)
      object.add("duration_ms", json: durationMilliseconds?.json)
      for label in Label.allCases { object.add(label.rawValue, labels[label]) }
      object.add("url", url)
      object.add("properties", json: properties)
    }.text + "\n"
  }
}

extension Comparison {
  /// The run `main` against the run `pr`, unless others are named.
  init(
    _ launches: [Launch], by dimension: LaunchDimension = .run, base: String = "main", head: String = "pr",
    configure: (inout Settings) -> Void = { _ in }
  ) {
    var settings = Settings()
    configure(&settings)
    let table = LaunchTable(launches, reading: [settings.pairing].compactMap { $0 })
    let column = table.column(dimension)
    let sides = [base, head].map { side in table.rows().filter { column[$0] == side } }
    self.init(base: sides[0], head: sides[1], varying: [dimension], settings: settings, in: table)
  }
}

extension Trend {
  init(_ launches: [Launch], threshold: Double = 0.05) {
    var settings = Settings()
    settings.threshold = threshold
    let table = LaunchTable(launches)
    self.init(of: table.rows(), settings: settings, in: table)
  }
}

/// Launches as users make them: 32 phones that differ threefold in speed, 11 systems, 4 routes and 25% noise. A new
/// version comes out on the days 20 and 40, and rolls out over 10.
struct FieldData {
  var count = 18_000
  var days = 60
  /// Of version 5.3.0, all of it in the step Remote Config.
  var slowdown = 0.0
  /// Of every version, from day 45 on.
  var outage = 0.0
  /// Above zero, users move to newer phones as the days go by.
  var drift = 1.0
  /// The share of 5.3.0's launches that are incomplete. Of the others, it is 1%.
  var crashes = 0.01
  var firstDay = Day(containing: nineOClock.microseconds)

  func launches(seed: Int) -> [Launch] {
    var random = Seeded(seed)
    return (0..<count).map { number in
      let day = Double(number * days) / Double(count)
      let share = day / Double(days)
      let release = [20.0, 40].count { random.chance((share * 60 - $0) / 10) }
      let usualPhone: Double = 15.5 + drift * 16 * (share - 0.5)
      let phone = Int(min(max(usualPhone + 8 * random.normal(), 0), 31))
      let system = min(max(phone / 4 + random.below(4), 0), 10)
      let route = random.pick([0, 0, 0, 0, 1, 1, 2, 3])
      let speed: Double = pow(3, Double(phone) / 31)
      let detour: Double = 1 + 0.05 * Double(route)
      let typical: Double = 1200 / speed * detour * exp(0.25 * random.normal())
      let config = typical * (0.1 + (release == 2 ? slowdown : 0))
      let rest = typical * (0.9 + (share >= 0.75 ? outage : 0))
      let isCrash = random.chance(release == 2 ? crashes : 0.01)
      var launch = Launch(
        at: 0, isCrash ? nil : config + rest, route: ["direct", "push", "universal_link", "widget"][route])
      launch.key.time = Timestamp(microseconds: firstDay.start + Int64(day * 86_400e6))
      launch.labels.appVersion = "5.\(release + 1).0"
      launch.labels.device = "iPhone\(10 + phone / 4),\(phone % 4 + 1)"
      launch.labels.osVersion = "\(16 + system / 4).\(system % 4)"
      guard !isCrash else { return launch }
      launch.properties = #"{"phases":{"Remote Config":\#(config),"Layout":\#(rest)}}"#
      launch.phases = [("Remote Config", config), ("Layout", rest)].map {
        Phase(kind: .step, name: $0, startMilliseconds: nil, milliseconds: $1)
      }
      return launch
    }
  }
}
