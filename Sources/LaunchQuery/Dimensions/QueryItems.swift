import Foundation
import LaunchModel

extension Bytes {
  /// The value of the first item of a URL's query that has this name, as it was written.
  func queryItem(named name: Bytes) -> Bytes? {
    var cursor = Cursor(self)
    cursor.take(until: "?#")
    while cursor.skip("?") || cursor.skip("&") {
      let key = cursor.take(until: "=&#")
      cursor.skip("=")
      let value = cursor.take(until: "&#")
      if key.equals(name) || (key.firstIndex(of: "%") != nil && key.queryDecoded == name.string) { return value }
    }
    return nil
  }

  /// Links are mostly made by web tools, to which `+` is a space.
  var queryDecoded: String {
    let text = String(decoding: buffer.map { $0 == "+" ? 0x20 : $0 }, as: UTF8.self)
    return text.removingPercentEncoding ?? text
  }
}
