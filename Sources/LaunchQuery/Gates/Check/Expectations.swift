import LaunchFormats
import LaunchModel
import LaunchText

/// The file that `check` reads.
package struct Expectations: Decodable, Sendable {
  package let all: [Expectation]

  package init(from decoder: any Decoder) throws {
    let object = try StrictObject(from: decoder, keys: ["expect"])
    all = try object.required("expect")
    if all.isEmpty { throw object.problem("\"expect\" is empty, so nothing would be checked.") }
  }
}

/// Picks launches by their dimensions, and says what must hold for them.
package struct Expectation: Decodable, Sendable {
  private static let budgetKeys: [(key: String, percent: Double)] = [("p50_ms", 50), ("p90_ms", 90), ("p99_ms", 99)]

  private(set) var filter = Filter()
  /// The dimensions as the file gives them.
  private(set) var picks: [(dimension: LaunchDimension, values: [String])] = []
  let tracked: Bool?
  private(set) var budgets: [(key: String, percent: Double, milliseconds: Double)] = []
  /// The phase that the budgets are for, in place of the whole launch.
  let phase: String?
  /// Short names.
  let order: [String]?

  package init(from decoder: any Decoder) throws {
    let named = LaunchDimension.named.map(\.name)
    let keys = named + Self.budgetKeys.map(\.key) + ["tracked", "order", "phase"]
    let object = try StrictObject(from: decoder, keys: keys) { $0.contains(".") && LaunchDimension(named: $0) != nil }
    phase = try object.optional("phase")
    tracked = try object.optional("tracked")
    order = (try object.optional("order") as [String]?)?.map { name in
      name.withBytes { Spelling.named($0)?.callback.rawValue } ?? name
    }
    if order?.isEmpty == true { throw object.problem("\"order\" is empty, so it would check nothing.") }
    for (key, percent) in Self.budgetKeys {
      guard let budget: Values = try object.optional(key) else { continue }
      guard budget.all.count == 1, let limit = budget.all[0].withBytes(Double.init(plain:)), limit >= 0 else {
        throw object.problem("\(key) must be a number of milliseconds.")
      }
      budgets.append((key, percent, limit))
    }
    if phase != nil, budgets.isEmpty { throw object.problem("\"phase\" needs a budget, such as \"p50_ms\": 100.") }
    for key in named + object.otherKeys {
      guard let dimension = LaunchDimension(named: key), let values: Values = try object.optional(key) else { continue }
      if values.all.isEmpty { throw object.problem("\(dimension.name) needs a value.") }
      if values.hasFraction, dimension == .osVersion || dimension == .appVersion {
        throw object.problem("write \(dimension.name) in quotes: as a number, 17.10 and 17.1 are the same.")
      }
      do {
        for value in values.all { try filter.allow(dimension, value) }
      } catch let failure as Failure {
        throw object.problem(failure.description)
      }
      picks.append((dimension, values.all))
    }
  }

  /// Text, a number or a flag, or a list of those.
  private struct Values: Decodable {
    var all: [String]
    var hasFraction = false

    init(from decoder: any Decoder) throws {
      let value = try decoder.singleValueContainer()
      if let list = try? value.decode([Values].self) {
        all = list.flatMap(\.all)
        hasFraction = list.contains(where: \.hasFraction)
      } else if let flag = try? value.decode(Bool.self) {
        all = [String(flag)]
      } else if let whole = try? value.decode(Int.self) {
        all = [String(whole)]
      } else if let number = try? value.decode(Double.self) {
        all = [String(number)]
        hasFraction = true
      } else {
        all = [try value.decode(String.self)]
      }
    }
  }
}
