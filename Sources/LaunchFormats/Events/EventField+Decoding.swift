import LaunchModel

extension EventField {
  static var count: Int { launchdb.rawValue + 1 }

  /// Other names that a field may be given by.
  package static let aliases: [(String, EventField)] = [
    ("timestamp", .ts), ("time", .ts), ("starting_state", .startState),
  ]

  var isObject: Bool { self == .properties || self == .launchdb }
  var isAttribute: Bool { (Self.name.rawValue...Self.measure.rawValue).contains(rawValue) }

  var label: Label? {
    switch self {
    case .app: .app
    case .appVersion: .appVersion
    case .os: .os
    case .osVersion: .osVersion
    case .device: .device
    case .run: .run
    default: nil
    }
  }

  package func belongs(to type: EventType) -> Bool {
    switch self {
    case .name: type != .launch
    case .state, .prewarmed: type == .lifecycle
    case .handled, .activityType: type != .track
    case .startState, .duration, .measure, .outcome: type == .launch
    default: true
    }
  }
}
