import LaunchModel

/// Something noticed while reading an input, which the summary may have to explain: a redacted log, say, or a binary file.
package enum InputNote: Hashable, Codable, Sendable {
  case notText(FileKind)
  case otherJSON, eventAfterText, rewordedSystemLine, unreadTime, averageOnly, ownOutput
  case format(VendorFormat)
  case droppedColumns([String])
  case unreadTable(columns: [String]), absentColumns([String])
  case otherOS, noAppStart, launchDiagnostics, simulatedPayload
  // These matter only when no launch was found.
  case notUTF8, privateText, otherProcess, uikitLine, systemLogLine, tableHeader

  /// Binary files that people pass to `ingest` by mistake, such as a log archive.
  package enum FileKind: Codable, Sendable {
    case zip, gzip, otherArchive, utf16, database, richText

    init?(beginning start: Bytes) {
      let kinds: [([UInt8], FileKind)] = [
        ([0x50, 0x4b, 3, 4], .zip), ([0x1f, 0x8b], .gzip), ([0x28, 0xb5, 0x2f, 0xfd], .otherArchive),
        ([0xfd, 0x37, 0x7a], .otherArchive), (Array("BZh91AY".utf8), .otherArchive), ([0xff, 0xfe], .utf16),
        ([0xfe, 0xff], .utf16), (Array("SQLite format 3\0".utf8), .database), (Array("{\\rtf".utf8), .richText),
      ]
      guard let kind = kinds.first(where: { start.buffer.starts(with: $0.0) })?.1 else { return nil }
      self = kind
    }
  }

  /// What a record that no recogniser claimed shows. Once an event was found, most of that isn't worth the time.
  init?(ignoring record: Record, beforeAnyEvent: Bool) {
    let line = record.line
    if record.isObject {
      let isLogTrailer = record.members.count == 2 && record["finished"] != nil
      // Apple's frameworks log JSON of their own, which no user meant as an event.
      if isLogTrailer || record.isFromSystem || (line.isFromSystemLog && record["msg"] != nil) { return nil }
      self = .otherJSON
    } else if !beforeAnyEvent {
      return nil
    } else if line.message.firstIndex(of: "\0") != nil || !line.message.isUTF8 {
      self = .notUTF8
    } else if !record.isFromSystem, Self.hidesOwnText(line) {
      self = .privateText
    } else if line.subsystem.equals("com.apple.UIKit"), !ConsoleLine.isSystemProcess(line.process) {
      self = .uikitLine
    } else if line.isFromSystemLog {
      self = .systemLogLine
    } else {
      return nil
    }
  }

  /// Daemons and frameworks hide their text too. With no subsystem to tell by, only a message that is all hidden counts.
  private static func hidesOwnText(_ line: ConsoleLine) -> Bool {
    let isDaemon = line.process[0].isLowercase && line.process.last == "d"
    let isOwn = !line.subsystem.isEmpty || !line.isFromSystemLog
    return !isDaemon && (isOwn ? line.message.contains("<private>") : line.message.equals("<private>"))
  }
}
