import Foundation
import LaunchSystem

/// Wakes a thread that waits in `Poll`, from another thread or a signal handler.
package final class Doorbell: Sendable {
  /// Readable from a `ring` until the next `reset`.
  package let descriptor: Descriptor
  let button: Descriptor

  package init() throws {
    (descriptor, button) = try Descriptor.pipe()
    try descriptor.makeNonBlocking()
    try button.makeNonBlocking()
  }

  package func ring() {
    Self.press(button.number)
  }

  package func reset() throws {
    var rings = [UInt8](repeating: 0, count: 256)
    while try descriptor.read(into: &rings) == rings.count {}
  }

  /// A write fails only when the pipe is full, and then the bell is ringing already.
  static func press(_ button: Int32) {
    var byte: UInt8 = 1
    _ = write(button, &byte, 1)
  }
}
