/// The `launchdb` key of an exported event: its identity, process, time precision and origin.
enum ExportStamp {
  static func json(of event: Event) -> String {
    JSONObjectWriter { stamp in
      stamp.add("identity", String(UInt64(bitPattern: event.key.hash), radix: 16))
      stamp.add("precision", event.attributes.precision.name)
      stamp.add("written_clock", event.writtenClock.map(String.init))
      stamp.add("rank", event.rank)
      stamp.add("wording", event.textFingerprint.map(String.init))
      stamp.add("scene", event.attributes.isScene ? true : nil)
      stamp.add("process_scope", event.process?.scope)
      stamp.add("defaulted", event.labels.defaulted == 0 ? nil : Int(event.labels.defaulted))
      stamp.add("source", event.source)
      stamp.add("line", event.line)
    }.text
  }

  static func apply(_ stamp: JSONValue, to decoded: inout DecodedEvent) throws(EventDecoder.Problem) {
    let values = Dictionary(stamp.members.map { ($0.key.text, $0.value.text) }) { first, _ in first }
    guard let hash = values["identity"].flatMap({ UInt64($0, radix: 16) }), let time = decoded.time?.instant,
      let precision = TimePrecision.allCases.first(where: { $0.name == values["precision"] })
    else {
      throw EventDecoder.Problem(reason: "the launchdb key or the ts isn't as export wrote it. Remove the key.")
    }
    decoded.isExported = true
    decoded.event.key = EventKey(time: time, hash: Int64(bitPattern: hash))
    decoded.event.attributes.precision = precision
    decoded.event.attributes.isScene = values["scene"] == "true"
    decoded.event.writtenClock = values["written_clock"].flatMap { Int64($0) }
    decoded.event.rank = values["rank"].flatMap { Int($0) } ?? decoded.event.lifeCycleRank
    decoded.event.textFingerprint = values["wording"].flatMap { Int64($0) }
    decoded.event.process?.scope = values["process_scope"] ?? ""
    decoded.event.labels.defaulted = values["defaulted"].flatMap { UInt8($0) } ?? 0
    decoded.event.source = values["source"] ?? ""
    decoded.event.line = values["line"].flatMap { Int($0) } ?? 0
  }
}
