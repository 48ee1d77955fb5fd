import LaunchModel
import LaunchOutput
import LaunchQuery

extension Command {
  static let show = Command(
    name: "show", summary: "Show one launch as a timeline.",
    discussion: "Gives each event's offset, source and line, and the evidence that decided the route.",
    operands: .init(synopsis: "ID", count: 1...1, completion: .nothing), flags: [.db, .format, .outputZone],
    examples: ["launchdb show 64c06d2f1e400-9f3a"]
  ) { arguments in
    let zone = try arguments.zone() ?? .utc
    try arguments.present { TimelineView(try Timeline(id: arguments.operands[0], in: $0), zone: zone) }
    return .success
  }
}
