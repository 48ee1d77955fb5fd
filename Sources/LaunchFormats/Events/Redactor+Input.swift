import LaunchModel

extension Redactor {
  /// The start of some text, for a message.
  package func excerpt(_ text: String) -> String { String(redact(text: String(text.prefix(8192))).prefix(100)) }

  package func redact(_ payload: inout MetricKitPayload) {
    payload.labels = redacted(payload.labels)
    payload.source = redact(name: payload.source)
  }

  /// The text of a reject, which may be JSON that is broken anywhere.
  package func redact(reject text: String) -> String {
    redact(text: text).withBytes { bytes in
      var clean = ""
      var cursor = Cursor(bytes)
      while let before = cursor.take(through: "\"") {
        let start = cursor.position
        let name = cursor.take(until: "\"").string
        var value = Cursor(bytes, at: cursor.position + 1)
        guard value.take(while: { $0.isOne(of: " :") }).contains(":"), SecretName.isOfProperty(name),
          !secrets.keeps(name)
        else {
          clean += before.string + "\""
          cursor.position = start
          continue
        }
        if value.skip("\"") {
          while !value.isAtEnd, !value.skip("\"") { value.position += value.peek == "\\" ? 2 : 1 }
        } else {
          value.take(until: ",}")
        }
        clean += before.string + name.json + ":" + "REDACTED".json
        cursor = value
      }
      return clean + cursor.rest.string
    }
  }
}
