import LaunchFormats
import LaunchModel
import LaunchQuery

/// `show`, with its times in a zone.
package struct TimelineView: Presentable {
  private let timeline: Timeline
  private let zone: Zone
  private var launch: Launch { timeline.launch }

  package init(_ timeline: Timeline, zone: Zone) {
    self.timeline = timeline
    self.zone = zone
  }

  package var data: Table {
    Table(
      columns: [
        "launch_id", "ts", "offset_ms", "type", "name", "state", "route", "url", "activity_type", "detail",
        "properties",
        "decided_route", "source", "line", "duration_ms",
      ],
      rows: timeline.events.map { event in
        let attributes = event.attributes
        let fields = [
          attributes.type.rawValue, attributes.name, attributes.state?.rawValue, attributes.route?.name, event.url,
          attributes.activityType,
          event.shownDetail, event.properties,
        ]
        return [.text(launch.key.description), .text(zone.fullText(of: event.time)), Value(offset(of: event))]
          + fields.map { Value($0) } + [
            .flag(event.key == timeline.decidedBy), .text(event.source), .integer(event.line),
            Value(Self.length(of: event)),
          ]
      })
  }

  package func readable(as format: Format, bold: Bool) -> String {
    var reader = DimensionReader(zone: zone, rules: RouteRules())
    let duration = launch.durationMilliseconds.map { "\($0.fixed(3)) ms (\(launch.kind.measure ?? "reported"))" }
    let others: [LaunchDimension] = [
      .startState, .outcome, .app, .appVersion, .os, .osVersion, .device, .run, .detail, .handled,
    ]
    let facts: [(String, String?)] =
      [("id", launch.key.description), ("ts", zone.fullText(of: launch.key.time))]
      + [("route", "\(launch.kind.route.name), \(reasonForRoute)"), ("duration", duration), ("url", launch.url)]
      + others.map { ($0.name, reader.value(of: $0, in: launch)) } + [("process", timeline.process)]

    var table = Table(
      columns: ["offset_ms", "event", "took_ms", "source", "with"],
      rows: timeline.events.map { event in
        let attributes = event.attributes
        let details = [
          event.key == timeline.decidedBy ? "<- route" : nil, attributes.state?.rawValue, attributes.route?.name,
          attributes.activityType,
          event.url, event.shownDetail, event.properties,
        ]
        return [
          Value(offset(of: event)?.fixed(3)),
          .text((attributes.type == .track ? "track " : "") + (attributes.name ?? "launch")),
          .text(Self.length(of: event)?.fixed(3) ?? ""), .text("\(event.source):\(event.line)"),
          .text(details.compactMap { $0 }.joined(separator: " ")),
        ]
      })
    table.rightAligned = ["offset_ms", "took_ms"]
    var phases = Table(
      columns: ["kind", "phase", "start_ms", "duration_ms"],
      rows: launch.allPhases.map {
        [$0.kind.rawValue, $0.name, $0.startMilliseconds?.fixed(3), $0.milliseconds.fixed(3)].map { Value($0) }
      })
    phases.rightAligned = ["start_ms", "duration_ms"]
    let parts = [factList(facts, as: format), table.text(as: format, bold: bold)]
    return (parts + (phases.rows.isEmpty ? [] : [phases.text(as: format, bold: bold)])).joined(separator: "\n")
  }

  private static func length(of event: Event) -> Double? {
    event.stepMilliseconds ?? event.durationMilliseconds
  }

  /// Only exact times have an offset worth showing.
  private func offset(of event: Event) -> Double? {
    let anchor = timeline.events.first { $0.key == launch.key } ?? event
    return event.attributes.precision == .exact && anchor.attributes.precision == .exact
      ? Double(event.time - launch.key.time) / 1000 : nil
  }

  private var reasonForRoute: String {
    if let event = timeline.events.first(where: { $0.key == timeline.decidedBy }) {
      return (timeline.isRouteFromRule ? "by a rule, " : "") + "from \(event.attributes.name ?? "the launch event") "
        + "at \(event.source):\(event.line)"
    }
    if launch.kind.route == .direct { return "since no route callback was logged" }
    return launch.kind.outcome == .background
      ? "since nothing shows why it was started" : "since the log doesn't show how the app was opened"
  }
}

/// Names and their values, one a line. Those with no value are left out.
func factList(_ facts: [(String, String?)], as format: Format) -> String {
  let width = facts.map(\.0.count).max() ?? 0
  return facts.compactMap { name, value in
    value.map {
      format == .markdown
        ? "- **\(name)**: \($0.forMarkdown)\n"
        : name + String(repeating: " ", count: width + 2 - name.count) + $0.forTerminal + "\n"
    }
  }.joined()
}
