import LaunchModel
import LaunchOutput
import LaunchQuery

extension Command {
  static let tracking = Command(
    name: "tracking", summary: "Count the app's track events by name and by their launch.",
    discussion: "A track event belongs to the latest launch of its process, and has that launch's dimensions.",
    flags: [.db, .by(default: "name,route,start_state", adding: ["name"]), .format] + Flag.filtering,
    examples: ["launchdb tracking", "launchdb tracking --by name,app_version --route push"]
  ) { arguments in
    let names = arguments.groupingNames.isEmpty ? ["route", "start_state"] : arguments.groupingNames
    var columns: [Tracking.Column] = try names.map {
      $0.lowercased() == "name" ? .name : .dimension(try LaunchDimension(typed: $0))
    }
    if !columns.contains(.name) { columns.insert(.name, at: 0) }
    let filter = try arguments.selection().filter
    try arguments.present { try Tracking(by: columns, filter: filter, in: $0) }
    return .success
  }
}
