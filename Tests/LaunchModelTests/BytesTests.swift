import Testing

@testable import LaunchFormats
@testable import LaunchModel
@testable import LaunchTestSupport

/// The scanners test eight bytes at a time. These hold them to plain loops, at every length and alignment.
@Suite struct BytesTests {
  /// The bytes that are looked for, their neighbours, and the same with the top bit set.
  private static let alphabet = Array(":;9]\\^ !\u{1f}\0ab".utf8) + [0xba, 0xdd, 0xa0, 0xff]

  private func forRandomText(_ check: (Bytes, [UInt8]) -> Void) {
    var random = Seeded(11)
    for _ in 0..<3000 {
      let text = (0..<random.below(30)).map { _ in random.pick(Self.alphabet) }
      text.withBytes { check($0, text) }
    }
  }

  @Test func takingUntilStopsAtTheFirstOfItsCharacters() {
    forRandomText { bytes, text in
      var cursor = Cursor(bytes)
      let expected = text.prefix { !":] ".utf8.contains($0) }
      #expect(Array(cursor.take(until: ":] ").buffer) == Array(expected))
      #expect(cursor.position == expected.count)
    }
  }

  @Test func changingAnyByteChangesTheKeysOfCaches() {
    func key(_ text: Bytes) -> Int64 {
      var key = CacheKey()
      key.add(text, as: 0)
      return key.value
    }
    for count in 1...40 {
      let text = [UInt8](repeating: 0, count: count)
      let others = [text + [0]] + text.indices.map { text[..<$0] + [1] + text[($0 + 1)...] }.map(Array.init)
      for other in others {
        text.withBytes { text in
          other.withBytes { other in
            #expect(key(text) != key(other))
            #expect(count > ShortText.longest || ShortText(text) != ShortText(other))
          }
        }
      }
    }
  }

  @Test func searchingFindsTheFirstPlace() {
    forRandomText { bytes, text in
      #expect(bytes.firstIndex(ofText: "a:") == text.indices.first { text[$0...].starts(with: "a:".utf8) })
    }
  }
}
