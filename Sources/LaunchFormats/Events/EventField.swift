import LaunchModel

/// The keys of an event's JSON object.
package enum EventField: Int, CaseIterable, Sendable {
  case type, id, ts, process, url, detail, duration, properties
  case app, appVersion, os, osVersion, device, run
  case name, state, prewarmed, route, activityType, handled, startState, outcome, measure
  /// What `export` adds.
  case launchdb

  package var name: String {
    switch self {
    case .type: "type"
    case .id: "id"
    case .ts: "ts"
    case .process: "process"
    case .url: "url"
    case .detail: "detail"
    case .duration: "duration_ms"
    case .properties: "properties"
    case .app: "app"
    case .appVersion: "app_version"
    case .os: "os"
    case .osVersion: "os_version"
    case .device: "device"
    case .run: "run"
    case .name: "name"
    case .state: "state"
    case .prewarmed: "prewarmed"
    case .route: "route"
    case .activityType: "activity_type"
    case .handled: "handled"
    case .startState: "start_state"
    case .outcome: "outcome"
    case .measure: "measure"
    case .launchdb: "launchdb"
    }
  }

  static var count: Int { launchdb.rawValue + 1 }

  /// Other names that a field may be given by.
  package static let aliases: [(String, EventField)] = [
    ("timestamp", .ts), ("time", .ts), ("starting_state", .startState),
  ]

  var isObject: Bool { self == .properties || self == .launchdb }
  var isLabel: Bool { (Self.app.rawValue...Self.run.rawValue).contains(rawValue) }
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
