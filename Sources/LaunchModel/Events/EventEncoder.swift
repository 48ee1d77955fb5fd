/// Writes events as lines of JSON. Reuse one: it remembers the text of what events share.
package struct EventEncoder {
  /// The members that come from an event's attributes, in the runs in which they are written.
  private struct AttributeMembers {
    let type: JSONObjectWriter
    let name: JSONObjectWriter
    let states: JSONObjectWriter
    let outcome: JSONObjectWriter
  }

  private let spelledName: (Event.Attributes) -> String?
  private var attributes = Cache<AttributeMembers>()
  private var labels = Cache<JSONObjectWriter>()

  package init(spelledName: @escaping (Event.Attributes) -> String?) {
    self.spelledName = spelledName
  }

  package mutating func add(_ event: Event, to object: inout JSONObjectWriter) {
    let shared = members(of: event.internedAttributes)
    object.add(membersOf: shared.type)
    object.add("id", event.id)
    object.add("ts", event.time.text())
    object.add("process", event.process?.name)
    object.add(membersOf: shared.name)
    object.add(membersOf: members(of: event.internedLabels))
    object.add(membersOf: shared.states)
    if event.internedAttributes.value.type == .launch {
      object.add("duration_ms", json: event.durationMilliseconds?.json)
    }
    object.add(membersOf: shared.outcome)
    object.add("url", event.url)
    object.add("activity_type", event.internedAttributes.value.activityType)
    object.add("detail", event.detail)
    object.add("handled", event.internedAttributes.value.handled)
    object.add("properties", json: event.properties)
  }

  private mutating func members(of interned: Interned<Labels>) -> JSONObjectWriter {
    if let known = labels[interned.fingerprint] { return known }
    let object = JSONObjectWriter { for label in Label.allCases { $0.add(label.rawValue, interned.value[label]) } }
    labels.insert(object, for: interned.fingerprint, weight: 500 + interned.weight)
    return object
  }

  private mutating func members(of interned: Interned<Event.Attributes>) -> AttributeMembers {
    if let known = attributes[interned.fingerprint] { return known }
    let value = interned.value
    let members = AttributeMembers(
      type: JSONObjectWriter { $0.add("type", value.type.rawValue) },
      name: JSONObjectWriter { $0.add("name", spelledName(value)) },
      states: JSONObjectWriter {
        $0.add("route", value.route?.name)
        $0.add("start_state", value.startState?.rawValue)
        $0.add("state", value.state?.rawValue)
        $0.add("prewarmed", value.prewarmed ? true : nil)
      },
      outcome: JSONObjectWriter {
        $0.add("measure", value.measure)
        $0.add("outcome", value.outcome?.rawValue)
      })
    attributes.insert(members, for: interned.fingerprint, weight: 2000 + interned.weight)
    return members
  }
}

extension Event {
  /// As LaunchDBKit writes it, with its name in a spelling that shows whose callback it was.
  package func json() -> String {
    var encoder = EventEncoder { attributes in
      if attributes.isFromAppDelegate { return "applicationWillEnterForeground" }
      return attributes.callback == .sceneWillConnect && attributes.isScene
        ? "scene:willConnectTo:options" : attributes.name
    }
    return JSONObjectWriter { encoder.add(self, to: &$0) }.text
  }
}
