import Foundation
import LaunchFormats
import LaunchHost
import LaunchModel
import LaunchStore
import LaunchSystem

/// The stored summary of a file that was read whole. While the file is unchanged, it is shown instead of reading it again.
struct RepeatSummary: Codable, Sendable {
  let tally: ReadingTally
  let duplicates: Int

  /// Differs whenever reading the file could give anything else. Nil for a file that changed so recently that another
  /// change might leave its times as they are.
  static func signature(ofFile path: String, readWith options: InputOptions) -> Int64? {
    guard let file = try? FileInfo(path: path) else { return nil }
    // Some file systems keep only whole seconds, or even ones.
    let tick = file.changed % 1_000_000_000 == 0 ? 2 * Microseconds.second : Microseconds.second / 50
    guard Timestamp.now.microseconds - file.changed / 1000 > tick else { return nil }
    return Fingerprint {
      for number in [file.size, file.modifiedSeconds, file.changed, Bookmark.currentReader] { $0.add(number) }
      for number in [options.labels.fingerprint, options.secrets.fingerprint] { $0.add(number) }
      for text in [
        path, options.zone.name, options.onlyProcess, options.readyText, Properties.json(of: options.properties),
      ] {
        $0.add(text)
      }
      $0.add(options.isStrict)
      for text in [options.dateOrder?.rawValue] + options.columns.flags { $0.add(text) }
    }.value
  }

  var receipt: Receipt {
    var receipt = Receipt()
    receipt.duplicates = duplicates
    receipt.untimedDuplicates = min(tally.placedEvents, duplicates)
    return receipt
  }

  func reading(signedAs signature: Int64) throws -> WholeReading {
    WholeReading(
      signature: signature, earliest: Timestamp(microseconds: tally.earliest),
      summary: String(decoding: try JSONEncoder().encode(self), as: UTF8.self))
  }
}

extension RepeatSummary {
  init?(of record: FileRecord, signedAs signature: Int64?) {
    guard let reading = record.wholeReading, reading.signature == signature,
      let summary = try? JSONDecoder().decode(Self.self, from: Data(reading.summary.utf8))
    else { return nil }
    self = summary
  }
}
