import LaunchModel

/// The `detail` of what SpringBoard says about an app. It shows which process is meant, in any order of arrival.
package struct SystemRemark {
  /// SpringBoard's pid, which tells simulators apart.
  package var speaker: Int?
  /// The app's, in the few lines that give it.
  package var pid: Int?

  package init(speaker: Int?, pid: Int?) {
    self.speaker = speaker
    self.pid = pid
  }

  package init(detail: String?) {
    func number(after label: StaticString) -> Int? {
      detail?.withBytes { text in
        var digits = Cursor(text.after(label) ?? Bytes(""))
        return digits.number(digits: 1...18)
      }
    }
    self.init(speaker: number(after: "SpringBoard["), pid: number(after: "pid "))
  }

  package var detail: String? {
    let parts = [pid.map { "pid \($0)" }, speaker.map { "from SpringBoard[\($0)]" }].compactMap { $0 }
    return parts.isEmpty ? nil : parts.joined(separator: ", ")
  }
}
