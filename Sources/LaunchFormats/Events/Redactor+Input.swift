import LaunchModel

extension Redactor {
  /// The start of some text, for a message.
  package func excerpt(_ text: String) -> String { String(redact(text: String(text.prefix(8192))).prefix(100)) }

  package func redact(_ payload: inout MetricKitPayload) {
    payload.labels = redacted(payload.labels)
    payload.source = redact(name: payload.source)
  }

}
