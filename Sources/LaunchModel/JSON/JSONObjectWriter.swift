/// Builds one JSON object on one line, in the order its members are added. Members with no value are left out.
package struct JSONObjectWriter {
  /// Room, of which the first `count` bytes are the object so far, without its closing brace.
  private var bytes = [UInt8](repeating: UInt8(ascii: "{"), count: 480)
  private var count = 1

  package init(_ fill: (inout JSONObjectWriter) -> Void = { _ in }) {
    fill(&self)
  }

  package var isEmpty: Bool { bytes[count - 1] == "{" }

  package var text: String {
    String(unsafeUninitializedCapacity: count + 1) { buffer in
      buffer[bytes.withBytes { buffer.initialize(fromContentsOf: $0.prefix(count).buffer) }] = UInt8(ascii: "}")
      return count + 1
    }
  }

  @inline(__always)
  package mutating func add(_ key: String, json: String?) {
    if let json { add(key, value: json, isText: false) }
  }

  @inline(__always)
  package mutating func add(_ key: String, _ text: String?) {
    if let text { add(key, value: text, isText: true) }
  }

  package mutating func add(_ key: String, _ number: Int?) { add(key, json: number?.description) }
  package mutating func add(_ key: String, _ flag: Bool?) { add(key, json: flag?.description) }

  package mutating func add(_ key: String, object fill: (inout JSONObjectWriter) -> Void) {
    add(key, json: "{")
    fill(&self)
    append(Bytes("}"))
  }

  package mutating func add(membersOf other: JSONObjectWriter) {
    guard !other.isEmpty else { return }
    if !isEmpty { append(Bytes(",")) }
    other.bytes.withBytes { append($0.slice(1, other.count)) }
  }

  private mutating func add(_ key: String, value: String, isText: Bool) {
    key.withBytes { name in
      value.withBytes { text in
        guard name.needsNoEscapes, !isText || text.needsNoEscapes else {
          return ((isEmpty ? "" : ",") + key.json + ":" + (isText ? value.json : value)).withBytes { append($0) }
        }
        append(Bytes(isEmpty ? "\"" : ",\""), name, Bytes(isText ? "\":\"" : "\":"), text, Bytes(isText ? "\"" : ""))
      }
    }
  }

  /// Several pieces go in together, since an array checks its room and its owner at each write.
  @inline(__always)
  private mutating func append(
    _ first: Bytes, _ second: Bytes = Bytes(""), _ third: Bytes = Bytes(""), _ fourth: Bytes = Bytes(""),
    _ fifth: Bytes = Bytes("")
  ) {
    let needed = count + first.count + second.count + third.count + fourth.count + fifth.count
    if needed > bytes.count { bytes += repeatElement(0, count: needed) }
    var end = count
    bytes.withUnsafeMutableBufferPointer { room in
      func put(_ piece: Bytes) {
        room.baseAddress?.advanced(by: end).update(from: piece.start, count: piece.count)
        end += piece.count
      }
      put(first)
      put(second)
      put(third)
      put(fourth)
      put(fifth)
    }
    count = needed
  }
}
