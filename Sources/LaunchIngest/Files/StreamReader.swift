import LaunchModel
import LaunchStore
import LaunchSystem

/// Reads a live system log. It delivers the latest record without waiting for the next line to confirm that it has
/// ended.
package final class StreamReader {
  package let input: InputReader
  private var lastHeard: Double?

  package init(options: InputOptions) {
    input = InputReader(options: options)
  }

  var tally: ReadingTally { input.tally }

  /// Takes what has arrived, which may be nothing, and returns what this completes.
  package func take(_ bytes: ArraySlice<UInt8>) -> Batch {
    if !bytes.isEmpty {
      Array(bytes).withBytes(input.feed)
      lastHeard = steadySeconds()
    } else if let heard = lastHeard, steadySeconds() - heard >= 0.05 {
      input.noteSilence()
      lastHeard = nil
    }
    return input.drain()
  }

  /// The stream was stopped, so half a line at its end is no fault of the log's.
  func finish() -> Batch {
    input.noteSilence()
    return input.drain()
  }
}
