/// Takes secrets and push payloads out of every text of an event. Reuse one: it remembers what events share.
package struct Redactor {
  package let secrets: Secrets
  /// What each becomes, or nil if it stays as it is.
  private var attributes = Cache<Interned<Event.Attributes>?>()
  private var labels = Cache<Interned<Labels>?>()

  /// The properties that were found to have no secret. The events of one launch often repeat theirs.
  private var cleanProperties = Cache<Bool>(limit: 1024)

  package init(_ secrets: Secrets) {
    self.secrets = secrets
  }

  package func redact(text: String) -> String { secrets.redact(text: text) }
  package func redact(name: String) -> String { secrets.redact(name: name) }

  package mutating func redact(_ event: inout Event) {
    event.withFields { redact(&$0) }
  }

  package mutating func redact(_ event: inout Event.Fields) {
    if let clean = attributes[event.internedAttributes.fingerprint] ?? redactNew(event.internedAttributes) {
      event.internedAttributes = clean
    }
    if let clean = labels[event.internedLabels.fingerprint] ?? redactNew(event.internedLabels) {
      event.internedLabels = clean
    }
    if let clean = event.url?.withBytes({ secrets.redacted(url: $0) }) { event.url = clean }
    if let detail = event.detail { event.detail = redact(value: detail) }
    if let clean = event.id?.withBytes({ secrets.redacted(name: $0) }) { event.id = clean }
    if let clean = event.process?.name.withBytes({ secrets.redacted(name: $0) }) { event.process?.name = clean }
    if let name = event.loggedBy { event.loggedBy = redact(name: name) }
    guard let json = event.properties else { return }
    var key = Fingerprint()
    key.add(json)
    guard cleanProperties[key.value] == nil else { return }
    if json.withBytes({ $0.contains("aps") || SecretName.mayBe(in: $0) }) || redact(text: json) != json {
      event.properties = json.withBytes { (try? JSONScanner.parse($0)).map { redact($0, isWhole: true) } }
    }
    if event.properties == json { cleanProperties.insert(true, for: key.value) }
  }

  /// Text that prints a payload goes whole.
  private func redact(value text: String) -> String {
    let printsPayload = text.withBytes { $0.contains("\"aps\"") || $0.contains(" aps =") || $0.contains("{aps =") }
    return printsPayload ? "REDACTED" : redact(text: text)
  }

  /// An object with `aps` is a payload. The properties themselves lose only that.
  private func redact(_ value: JSONValue, isWhole: Bool = false) -> String {
    switch value.kind {
    case .array: return "[" + value.elements.map { redact($0) }.joined(separator: ",") + "]"
    case .object:
      let members = value.members
      guard isWhole || !members.contains(where: { $0.key.text == "aps" }) else { return "REDACTED".json }
      return JSONObjectWriter {
        for (key, value) in members {
          $0.add(redact(text: key.text), json: redact(value, named: key.text))
        }
      }.text
    default: return value.minified(transform: redact(value:))
    }
  }

  private func redact(_ value: JSONValue, named name: String) -> String {
    // A step may well be called Refresh Token, and `has_password` tells nothing.
    if name == "phases" || value.kind == .boolean || value.kind == .null {
      return value.minified(transform: redact(value:))
    }
    if name != "aps", value.kind == .string, secrets.keeps(name), !secrets.keepsAll { return value.text.json }
    return name == "aps" || (SecretName.isOfProperty(name) && !secrets.keeps(name)) ? "REDACTED".json : redact(value)
  }

  private mutating func redactNew(_ interned: Interned<Event.Attributes>) -> Interned<Event.Attributes>? {
    var clean = interned.value
    clean.ownName = clean.ownName.map(redact(value:))
    clean.activityType = clean.activityType.map(redact(text:))
    clean.measure = clean.measure.map(redact(text:))
    if let written = clean.writtenRoute.take() { clean.route = Route(named: redact(text: written)) }
    let result = clean == interned.value ? nil : Interned(clean)
    attributes.insert(result, for: interned.fingerprint, weight: result?.weight ?? 0)
    return result
  }

  package func redacted(_ labels: Labels) -> Labels {
    var clean = labels
    for label in Label.allCases { clean[label] = clean[label].map(redact(name:)) }
    clean.bundleID = clean.bundleID.map(redact(name:))
    return clean
  }

  private mutating func redactNew(_ interned: Interned<Labels>) -> Interned<Labels>? {
    let clean = redacted(interned.value)
    let result = clean == interned.value ? nil : Interned(clean)
    labels.insert(result, for: interned.fingerprint, weight: result?.weight ?? 0)
    return result
  }
}
