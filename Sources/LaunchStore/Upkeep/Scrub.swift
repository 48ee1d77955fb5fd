import LaunchModel
import LaunchSQLite

extension Store {
  /// Redacts what is stored by today's rules, and returns how many events and rejects had a secret. It spares `names`,
  /// and those that were ever kept before.
  package func scrub(keeping names: [String], dryRun: Bool) throws -> Int {
    guard !dryRun else { return try write { try $0.findSecrets($0.tables.secrets(alsoKeeping: names)) { _ in true } } }
    let count = try write { writer in
      try writer.keep(names)
      return try writer.scrub(writer.tables.secrets())
    }
    // The old text is in the file's free pages until then.
    if count > 0 { try compact() }
    return count
  }
}

extension Writer {
  fileprivate enum Finding {
    case event(Event, process: Int64?)
    case reject(id: Int64, reason: String, text: String?)
  }

  var hasSecrets: Bool { get throws { try findSecrets(tables.secrets()) { _ in false } > 0 } }

  fileprivate func scrub(_ secrets: Secrets) throws -> Int {
    let count = try findSecrets(secrets) { finding in
      switch finding {
      case .event(let event, let process): try rewrite(event, of: process)
      case .reject(let id, let reason, let text):
        try connection.run("UPDATE reject SET reason = ?, text = ? WHERE id = ?", reason, text, id)
      }
      return true
    }
    guard count > 0 else { return 0 }
    try rows.packs.noteChanges(in: 0...Timestamp.validRange.upperBound)
    try deriveEverything()
    try deleteUnusedValues()
    // A file's summary quotes its first rejects.
    try forgetWholeReadings(before: nil)
    return count
  }

  /// Gives `visit` each record as it should be, until that returns false. Returns how many it gave.
  fileprivate func findSecrets(_ secrets: Secrets, visit: (Finding) throws -> Bool) throws -> Int {
    var redactor = Redactor(secrets)
    var count = 0
    var goesOn = true
    func found(_ finding: Finding) throws {
      count += 1
      goesOn = try visit(finding)
    }
    func check(_ event: Event, of process: Int64?) throws {
      var clean = event
      redactor.redact(&clean)
      let isSame =
        (clean.url, clean.detail, clean.properties, clean.id) == (event.url, event.detail, event.properties, event.id)
        && (clean.internedAttributes, clean.internedLabels) == (event.internedAttributes, event.internedLabels)
      if !isSame { try found(.event(clean, process: process)) }
    }
    try tables.forEachStandaloneEvent {
      try check($0, of: nil)
      return goesOn
    }
    try tables.forEachProcess { id, _ in
      try tables.forEachEvent(of: id, joined: false) {
        if goesOn { try check($0, of: id) }
        return goesOn
      }
    }
    for id in try connection.all("SELECT id FROM reject", read: { $0.integer() }) where goesOn {
      guard
        let (reason, text) = try connection.first(
          "SELECT reason, text FROM reject WHERE id = ?", id, read: { ($0.text() ?? "", $0.text()) })
      else { continue }
      let clean = (redactor.redact(text: reason), text.map(redactor.redact(text:)))
      if clean != (reason, text) { try found(.reject(id: id, reason: clean.0, text: clean.1)) }
    }
    return count
  }

  private func rewrite(_ event: Event, of process: Int64?) throws {
    try connection.run(
      """
      UPDATE \(process == nil ? "launch" : "event") SET form = ?, labels = ?, url = ?, detail = ?, properties = ?, event_id = ?
      WHERE process IS ? AND ts = ? AND hash = ?
      """, tables.attributes.id(of: event.internedAttributes), tables.labels.id(of: event.internedLabels), event.url,
      event.detail, event.properties, event.id, process, event.time.microseconds, event.key.hash)
  }
}
