import LaunchModel

/// The identity of an event that has no id: a fingerprint of what it says, less its time.
///
/// Identities are stored, so **these lists of fields and their order never change**. A field that is added to events
/// later stays out, and a log that an earlier release read is then still known.
package struct ContentIdentity {
  private var ofAttributes = Cache<Int64>()
  private var ofLabels = Cache<Int64>()

  package init() {}

  /// Take it before defaults are filled in, and before anything is redacted.
  package mutating func of(_ event: borrowing Event) -> Int64 {
    var identity = Fingerprint()
    identity.add(of(event.internedAttributes))
    identity.add(of(event.internedLabels))
    identity.add(event.process?.name)
    identity.add(event.durationMilliseconds.map { Int64(bitPattern: $0.bitPattern) } ?? -1)
    identity.add(event.url)
    identity.add(event.detail)
    identity.add(event.properties)
    return identity.value
  }

  private mutating func of(_ interned: Interned<Event.Attributes>) -> Int64 {
    if let known = ofAttributes[interned.fingerprint] { return known }
    let attributes = interned.value
    var identity = Fingerprint()
    identity.add(attributes.type.rawValue)
    identity.add(attributes.name)
    identity.add(attributes.isScene)
    identity.add(attributes.state?.rawValue)
    identity.add(attributes.prewarmed)
    identity.add(attributes.route?.name)
    identity.add(attributes.activityType)
    identity.add(attributes.handled)
    identity.add(attributes.startState?.rawValue)
    identity.add(attributes.outcome?.rawValue)
    identity.add(attributes.measure)
    identity.add(attributes.precision.rawValue)
    ofAttributes.insert(identity.value, for: interned.fingerprint)
    return identity.value
  }

  private mutating func of(_ interned: Interned<Labels>) -> Int64 {
    if let known = ofLabels[interned.fingerprint] { return known }
    let labels = interned.value
    var identity = Fingerprint()
    for text in [labels.app, labels.appVersion, labels.os, labels.osVersion, labels.device, labels.run] {
      identity.add(text)
    }
    identity.add(Int64(labels.defaulted))
    ofLabels.insert(identity.value, for: interned.fingerprint)
    return identity.value
  }
}
