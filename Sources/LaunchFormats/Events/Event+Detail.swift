import LaunchModel

extension Event {
  /// As the `events` view has it, where one of SpringBoard's lines reads `pid 4101, from SpringBoard[34]`.
  package var shownDetail: String? {
    let springBoard = self.loggedBy.flatMap { $0.hasPrefix("SpringBoard[") ? "from " + $0 : nil }
    let parts = [self.pid.map { "pid \($0)" }, springBoard].compactMap { $0 }
    return parts.isEmpty ? self.detail : parts.joined(separator: ", ")
  }

  /// An export of format 3 has those two only in that form.
  mutating func readProcessesFromDetail() {
    self.detail.take()?.withBytes { text in
      var digits = Cursor(text.after("pid ") ?? Bytes(""))
      self.pid = digits.number(digits: 1...18)
      self.loggedBy = text.after("from ")?.string
    }
  }
}
