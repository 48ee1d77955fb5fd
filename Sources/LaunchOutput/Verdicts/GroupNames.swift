import LaunchModel
import LaunchQuery

/// Names the groups in a gate's output. A value that all the groups share is stated once.
struct GroupNames {
  private let dimensions: [LaunchDimension]
  /// The columns in which the groups differ.
  let varying: [Int]
  private let shared: [(LaunchDimension, String)]
  /// The starting states that are timed in more than one way.
  private var mixedStates: Set<String?> = []

  init(_ dimensions: [LaunchDimension], of groups: [[String?]]) {
    self.dimensions = dimensions
    let varying = dimensions.indices.filter { column in groups.contains { $0[column] != groups[0][column] } }
    self.varying = varying
    shared = dimensions.indices.filter { !varying.contains($0) }.compactMap { column in
      groups.first?[column].map { (dimensions[column], $0.hidden(ifSecretColumn: dimensions[column].name)) }
    }
    let byState = Dictionary(grouping: groups) { value(of: .startState, in: $0) }
    mixedStates = Set(
      byState.filter { Set($1.compactMap { value(of: .measure, in: $0) }).count(where: { !$0.isUntilReady }) > 1 }.keys)
  }

  var columns: [String] { varying.map { dimensions[$0] == .scenario ? "scenario" : dimensions[$0].name } }

  func cells(_ values: [String?]) -> [String?] { varying.map { shown($0, of: values) } }

  var context: String {
    shared.isEmpty ? "" : "All groups: \(shared.map { "\($0.name) \($1.shortened(to: 60))" }.joined(separator: ", "))."
  }

  /// `universal_link, cold, iOS 18.4`, and whatever else tells the group from the others.
  func title(_ values: [String?]) -> String {
    let scenario = value(of: .scenario, in: values)
    let parts = dimensions.indices.compactMap { column -> String? in
      guard let value = shown(column, of: values) else { return nil }
      switch dimensions[column] {
      case .route: return scenario?.shortened(to: 80) ?? value
      case .scenario: return dimensions.contains(.route) ? nil : value
      case .detail: return value
      case .startState: return value == StartState.notLoaded.rawValue ? "cold" : value == "unknown" ? nil : value
      case .osVersion: return "iOS \(value)"
      case .app, .device: return varying.contains(column) ? value : nil
      case .measure where value.isUntilReady: return "until ready"
      case .measure: return mixedStates.contains(self.value(of: .startState, in: values)) ? value : nil
      default: return "\(dimensions[column].name) \(value)"
      }
    }
    return parts.isEmpty ? "All launches" : parts.joined(separator: ", ")
  }

  /// `Cold starts`, and whatever else tells an overall row from the others.
  func subject(_ values: [String?]) -> String {
    let state = value(of: .startState, in: values)
    let others = dimensions.indices.compactMap { column -> String? in
      guard let value = shown(column, of: values) else { return nil }
      switch dimensions[column] {
      case .startState: return nil
      case .measure where value.isUntilReady: return "until ready"
      case .measure: return mixedStates.contains(state) ? "timed " + PlainWords.extent(of: value) : nil
      case .app: return varying.contains(column) ? "of \(value)" : nil
      case .route, .scenario: return "by \(value)"
      case .device: return "on \(value)"
      case .osVersion, .osMajor: return "on iOS \(value)"
      default: return "with \(dimensions[column].name) \(value)"
      }
    }
    return ([PlainWords.launches(from: state).capitalizedFirst] + others).joined(separator: " ")
  }

  /// With every value, so that a test keeps its name when other groups come and go.
  func fullName(_ values: [String?]) -> String {
    zip(dimensions, values).compactMap { dimension, value in
      value.map { "\(dimension.name)=\($0.hidden(ifSecretColumn: dimension.name))" }
    }
    .joined(separator: " ")
  }

  func value(of dimension: LaunchDimension, in values: [String?]) -> String? {
    dimensions.firstIndex(of: dimension).flatMap { values[$0] }
  }

  private func shown(_ column: Int, of values: [String?]) -> String? {
    values[column]?.hidden(ifSecretColumn: dimensions[column].name).shortened(to: 70)
  }
}
