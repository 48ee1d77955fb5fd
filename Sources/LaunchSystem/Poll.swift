import Foundation

/// Waits on several descriptors at once.
package enum Poll {
  package struct Interest {
    fileprivate let entry: pollfd
    fileprivate let mayBeNamedPipe: Bool

    package init(_ descriptor: Descriptor, read: Bool = false, write: Bool = false) {
      mayBeNamedPipe = read && descriptor.mayBeNamedPipe
      // A hang-up is reported whatever is asked for, so a descriptor with no interest must be left out.
      entry = pollfd(
        fd: read || write ? descriptor.number : -1, events: Int16((read ? POLLIN : 0) | (write ? POLLOUT : 0)),
        revents: 0)
    }
  }

  /// Returns, for each interest, whether it is ready. The end of a stream and an error count as ready.
  @discardableResult
  package static func wait(for interests: [Interest], seconds: Double?) throws -> [Bool] {
    var entries = interests.map(\.entry)
    if interests.contains(where: \.mayBeNamedPipe), entries.allSatisfy({ $0.fd < FD_SETSIZE }) {
      return try select(entries, seconds: seconds)
    }
    let timeout = seconds.map { Int32((max($0, 0) * 1000).rounded(.up)) } ?? -1
    try systemCall("wait for input") { poll(&entries, nfds_t(interests.count), timeout) }
    return entries.map { $0.revents != 0 }
  }

  /// On Darwin, `poll` never reports the end of a named pipe, and `select` does.
  private static func select(_ entries: [pollfd], seconds: Double?) throws -> [Bool] {
    // On both systems, a set is an array of bits with the lowest first.
    func set(of event: Int32) -> fd_set {
      var set = fd_set()
      withUnsafeMutableBytes(of: &set) { bits in
        for entry in entries where entry.events & Int16(event) != 0 {
          bits[Int(entry.fd / 8)] |= 1 << UInt8(entry.fd % 8)
        }
      }
      return set
    }
    var readable = fd_set()
    var writable = fd_set()
    try systemCall("wait for input") {
      readable = set(of: POLLIN)
      writable = set(of: POLLOUT)
      let count = (entries.map(\.fd).max() ?? 0) + 1
      guard let seconds else { return Foundation.select(count, &readable, &writable, nil, nil) }
      let microseconds = Int(max(seconds, 0) * 1e6)
      var timeout = timeval(tv_sec: microseconds / 1_000_000, tv_usec: .init(microseconds % 1_000_000))
      return Foundation.select(count, &readable, &writable, nil, &timeout)
    }
    return entries.map { entry in
      [(readable, POLLIN), (writable, POLLOUT)].contains { set, event in
        entry.events & Int16(event) != 0
          && withUnsafeBytes(of: set) { $0[Int(entry.fd / 8)] >> UInt8(entry.fd % 8) & 1 == 1 }
      }
    }
  }
}
