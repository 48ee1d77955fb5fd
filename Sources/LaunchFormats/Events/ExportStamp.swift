import LaunchModel

/// The `launchdb` key of an exported event: its identity, process, time precision and origin.
enum ExportStamp {
  static func add(of event: Event, bookmark: Bookmark?, to object: inout JSONObjectWriter) {
    let attributes = event.internedAttributes
    let labels = event.internedLabels
    object.add(EventField.launchdb.name) { stamp in
      stamp.add("identity", String(UInt64(bitPattern: event.key.hash), radix: 16))
      stamp.add("precision", attributes.value.precision.name)
      stamp.add("written_clock", event.writtenClock.map(String.init))
      stamp.add("rank", event.rank)
      stamp.add("wording", event.textFingerprint.map(String.init))
      stamp.add("scene", attributes.value.isScene ? true : nil)
      stamp.add("reporter", attributes.value.reporter == .app ? nil : Int(attributes.value.reporter.rawValue))
      stamp.add("app_delegate", attributes.value.isFromAppDelegate ? true : nil)
      stamp.add("silent", attributes.value.isSilentPush ? true : nil)
      stamp.add("bundle_id", labels.value.bundleID)
      stamp.add("measured", json: attributes.value.type == .launch ? nil : event.durationMilliseconds?.json)
      stamp.add("process_scope", event.process?.scope)
      stamp.add("logged_by", event.loggedBy)
      stamp.add("pid", event.pid)
      stamp.add("defaulted", labels.value.defaulted == 0 ? nil : Int(labels.value.defaulted))
      stamp.add("source", event.source)
      stamp.add("line", event.line)
      stamp.add("bookmark", json: bookmark?.json)
    }
  }

  static func apply(_ stamp: JSONValue, to decoded: inout DecodedEvent) throws(EventDecoder.Problem) {
    let values = Dictionary(stamp.members.map { ($0.key.text, $0.value.text) }) { first, _ in first }
    guard let hash = values["identity"].flatMap({ UInt64($0, radix: 16) }), let time = decoded.time?.instant,
      let precision = TimePrecision.allCases.first(where: { $0.name == values["precision"] })
    else {
      throw EventDecoder.Problem(reason: "the launchdb key or the ts isn't as export wrote it. Remove the key.")
    }
    decoded.isExported = true
    if values["bookmark"] != nil, let bookmark = stamp["bookmark"].flatMap(Bookmark.init) {
      decoded.bookmarks = [bookmark]
    }
    decoded.event.key = EventKey(time: time, hash: Int64(bitPattern: hash))
    decoded.event.attributes.precision = precision
    decoded.event.attributes.isScene = values["scene"] == "true"
    decoded.event.attributes.isFromAppDelegate = values["app_delegate"] == "true"
    decoded.event.attributes.isSilentPush = values["silent"] == "true"
    if let reporter = values["reporter"].flatMap({ Int64($0) }).flatMap(Reporter.init) {
      decoded.event.attributes.reporter = reporter
      if decoded.event.attributes.type == .lifecycle,
        let callback = decoded.event.attributes.name.flatMap({ Callback(named: $0, by: reporter) })
      {
        decoded.event.attributes.callback = callback
        decoded.event.attributes.ownName = nil
      }
    }
    if let measured = values["measured"]?.withBytes(Double.init(plain:)) {
      decoded.event.durationMilliseconds = measured
    }
    decoded.event.labels.bundleID = values["bundle_id"]
    decoded.event.writtenClock = values["written_clock"].flatMap { Int64($0) }
    decoded.event.rank = values["rank"].flatMap { Int($0) } ?? decoded.event.lifeCycleRank
    decoded.event.textFingerprint = values["wording"].flatMap { Int64($0) }
    decoded.event.process?.scope = values["process_scope"] ?? ""
    decoded.event.labels.defaulted = values["defaulted"].flatMap { UInt8($0) } ?? 0
    decoded.event.loggedBy = values["logged_by"]
    decoded.event.pid = values["pid"].flatMap { Int($0) }
    if decoded.event.attributes.callback?.isAboutAnother == true { decoded.event.readProcessesFromDetail() }
    decoded.event.source = values["source"] ?? ""
    decoded.event.line = values["line"].flatMap { Int($0) } ?? 0
  }
}
