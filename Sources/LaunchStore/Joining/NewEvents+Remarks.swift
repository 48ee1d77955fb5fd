import LaunchFormats
import LaunchModel

extension NewEvents {
  /// Gives SpringBoard's remarks to the process that has their run's pid, where the batch has both.
  ///
  /// `ProcessJoiner` has the last word. This spares it storing, moving and deriving most of them again, which halves the
  /// time for a log of nothing but launches.
  mutating func houseRemarks(of events: PackedEvents) {
    let keys = events.processes.values
    let apps = byProcess.map(events.app(amongRows:))
    for standIn in keys.indices where keys[standIn].name == apps[standIn] {
      let own = keys.indices.filter { apps[$0] == apps[standIn] && keys[$0].scope == keys[standIn].scope }
      let owners = Dictionary(own.map { (keys[$0].pid, $0) }) { $1 }
      var homes: [EventKey: Int] = [:]
      for run in AppRun.all(in: byProcess[standIn].compactMap { Remark(events.outline(at: $0)) }) {
        guard let pid = run.pid, let owner = owners[pid] else { continue }
        // The joiner never sends back one whose speaker isn't known.
        for remark in run.remarks where remark.said.speaker != nil { homes[remark.key] = owner }
      }
      for index in exchange(&byProcess[standIn], with: []) {
        byProcess[homes[events.rows[index].key] ?? standIn].append(index)
      }
    }
  }
}

extension Remark {
  fileprivate init?(_ event: Event) {
    guard event.attributes.reporter == .system, event.attributes.callback?.isAboutAnother == true else { return nil }
    let said = SystemRemark(detail: event.detail)
    self.init(position: event.position, callback: event.attributes.callback, said: said, home: nil)
  }
}
