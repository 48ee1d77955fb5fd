import LaunchHistory
import LaunchModel
import LaunchText

extension Snapshot {
  /// Checks the file's structure, the counts, and that the launches are what the events give. Returns what is wrong.
  package func verify() throws -> [String] {
    var faults = try connection.all("PRAGMA integrity_check") { $0.text() ?? "" }.filter { $0 != "ok" }
    guard faults.isEmpty else { return faults }

    func count(_ source: String) throws -> Int { Int(try connection.integer("SELECT count(*) FROM \(source)") ?? 0) }
    let standalone = try count("launch WHERE process IS NULL")
    var derived = 0
    var differing = 0
    for process in try tables.processes(in: Timestamp.validRange) {
      var derivation = Derivation(fromBeginning: true)
      func compare(hasEnded: Bool) throws {
        let launches = derivation.takeLaunches(hasEnded: hasEnded)
        derived += launches.count
        differing += try launches.count { try tables.launch($0.key) != $0 }
        derivation.memberships = []
      }
      try tables.replay(process: process, rules: totals.rules) { segment in
        try derivation.take(segment) { try tables.lifeLabels(process: process, life: $0) }
        try compare(hasEnded: false)
        return true
      }
      try compare(hasEnded: true)
    }
    let checks = [
      ("events are counted", totals.events, try count("event") + standalone),
      ("launches are counted", totals.launches, try count("launch")),
      ("rejects are counted", totals.rejects, try count("reject")),
      ("MetricKit payloads are counted", totals.payloads, try count("histogram")),
      ("launches are stored", try count("launch"), derived + standalone),
    ]
    for (what, found, right) in checks where found != right {
      faults.append("\(found.grouped) \(what), but there should be \(right.grouped)")
    }
    if differing > 0 { faults.append("\(differing.counting("launch")) not as their events give them") }
    let unknown = try count("event AS e WHERE NOT EXISTS (SELECT 1 FROM seen WHERE ts = e.ts AND hash = e.hash)")
    if unknown > 0 { faults.append("\(unknown.counting("event")) missing from the index of duplicates") }
    let packs = try falsePacks()
    if packs > 0 { faults.append("\(packs.counting("pack")) of launches not as the launches are") }
    return faults
  }
}
