/// Derives launches from an analytics SDK's events. One event says that the app opened, and others say by which link or push.
struct AnalyticsOpenings {
  /// Evidence, or a second report of a start, may follow an opening by this long.
  private static let reach = 5 * Microseconds.second

  private struct Report {
    let index: Int
    let event: Event
    let evidence: Evidence?
    /// Whether the app was in the foreground before it.
    let wasActive: Bool
  }

  private struct Opening {
    var reports: [Report]
    var others: [Report] = []
  }

  /// The episodes that have ended, which the caller takes away.
  var finished: [EventSegment.Episode] = []
  /// Openings and evidence that are close enough in time to bear on one another.
  private var reports: [Report] = []

  var isIdle: Bool { reports.isEmpty }

  mutating func settle(before event: borrowing Event, index: Int) {
    guard let first = reports.first, let last = reports.last else { return }
    if event.time - last.event.time > Self.reach || index - first.index >= Window.events { finish() }
  }

  /// Returns the state that the event shows the app to be in, if it shows one.
  mutating func take(_ event: Event, index: Int, state: LifeCycleState, rules: RouteRules) -> LifeCycleState? {
    if event.attributes.callback == .didEnterBackground {
      finish()
      return .background
    }
    let isOpening = event.attributes.type == .launch
    let evidence = Evidence(of: event, rules: rules)
    if isOpening || (event.attributes.type == .lifecycle && evidence != nil) {
      reports.append(Report(index: index, event: event, evidence: evidence, wasActive: state == .active))
    }
    return isOpening ? .active : nil
  }

  mutating func finish() {
    guard !reports.isEmpty else { return }
    var openings: [Opening] = []
    for report in reports where report.event.attributes.type == .launch {
      // Some SDKs report a start under scenes twice: as a start, and as a return.
      if let start = openings.last?.reports[0].event, start.attributes.startState == .notLoaded,
        report.event.attributes.startState == .backgrounded, report.event.time - start.time <= Self.reach
      {
        openings[openings.count - 1].reports.append(report)
      } else {
        openings.append(Opening(reports: [report]))
      }
    }
    var strays: [[Report]] = []
    for report in reports where report.event.attributes.type != .launch {
      if let nearest = Self.nearest(of: openings, to: report.event.time) {
        openings[nearest].others.append(report)
      } else if let first = strays.last?.first, report.event.time - first.event.time <= Window.trail,
        let evidence = report.evidence, first.evidence?.agrees(with: evidence) == true
      {
        strays[strays.count - 1].append(report)
      } else {
        strays.append([report])
      }
    }
    finished += (openings.map { $0.reports + $0.others } + strays).map(Self.episode)
    reports = []
  }

  private static func nearest(of openings: [Opening], to time: Timestamp) -> Int? {
    var nearest: (index: Int, distance: Int64)?
    for (index, opening) in openings.enumerated() {
      for report in opening.reports where (-Window.lead...reach).contains(time - report.event.time) {
        let distance = abs(time - report.event.time)
        if distance < nearest?.distance ?? .max { nearest = (index, distance) }
      }
    }
    return nearest?.index
  }

  /// The first report gives the launch its time and its starting state.
  private static func episode(of reports: [Report]) -> EventSegment.Episode {
    let first = reports[0]
    var evidence = first.evidence
    var decidedBy = first.index
    for report in reports.dropFirst() {
      guard let found = report.evidence else { continue }
      if evidence?.merge(found) ?? true { decidedBy = report.index }
      evidence = evidence ?? found
    }
    let startState = first.event.attributes.startState ?? (first.wasActive ? .active : .unknown)
    let launch = Launch(
      key: first.event.key,
      kind: Launch.Kind(
        route: evidence?.route ?? .unknown, startState: startState, outcome: .foreground, measure: nil,
        link: evidence?.url?.link, handled: nil),
      labels: first.event.labels, durationMilliseconds: nil, url: evidence?.url, detail: evidence?.detail,
      properties: nil)
    return EventSegment.Episode(
      kind: .launch, members: reports.map(\.index).sorted(), launch: launch, decidedBy: decidedBy)
  }
}
