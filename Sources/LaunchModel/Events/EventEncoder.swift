extension Event {
  /// The event as one line of JSON. With `exporting`, it carries what `ingest` needs to restore it exactly.
  package func json(exporting: Bool = false, bookmark: Bookmark? = nil) -> String {
    var object = JSONObjectWriter()
    let stamp = exporting ? ExportStamp.json(of: self, bookmark: bookmark) : nil
    // A line that begins with the stamp may be longer than any other.
    let isLarge = weight + (self.process?.weight ?? 0) > 100_000
    if isLarge { object.add(EventField.launchdb.name, json: stamp) }
    func add(_ field: EventField, _ text: String?) { object.add(field.name, text) }
    add(.type, attributes.type.rawValue)
    add(.id, self.id)
    add(.ts, time.text())
    add(.process, self.process?.name)
    add(.name, attributes.isAppDelegates && !exporting ? "applicationWillEnterForeground" : spelledName)
    for label in Label.allCases { object.add(label.rawValue, labels[label]) }
    add(.route, attributes.route?.name)
    add(.startState, attributes.startState?.rawValue)
    add(.state, attributes.state?.rawValue)
    object.add(EventField.prewarmed.name, attributes.prewarmed ? true : nil)
    object.add(EventField.duration.name, json: attributes.type == .launch ? self.durationMilliseconds?.json : nil)
    add(.measure, attributes.measure)
    add(.outcome, attributes.outcome?.rawValue)
    add(.url, self.url)
    add(.activityType, attributes.activityType)
    add(.detail, self.detail)
    object.add(EventField.handled.name, attributes.handled)
    object.add(EventField.properties.name, json: self.properties)
    if !isLarge { object.add(EventField.launchdb.name, json: stamp) }
    return object.text
  }

  /// The name, in a spelling that shows when the callback was a scene's.
  private var spelledName: String? {
    guard attributes.isScene, let signatures = attributes.callback?.signatures else { return attributes.name }
    return signatures.first { $0.hasPrefix("scene") || $0.hasPrefix("windowScene") } ?? attributes.name
  }
}
