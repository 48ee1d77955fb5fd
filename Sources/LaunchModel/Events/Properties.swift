/// An event's or a launch's properties, which are the text of a JSON object.
package enum Properties {
  /// The first value of a key wins.
  package static func merging(_ objects: [String]) -> String? {
    guard let first = objects.first, objects.contains(where: { $0 != first }) else { return objects.first }
    var values: [String: String] = [:]
    for object in objects {
      object.withBytes { text in
        for (key, value) in (try? JSONScanner.parse(text))?.members ?? [] where values[key.text] == nil {
          values[key.text] = value.minified { $0 }
        }
      }
    }
    return JSONObjectWriter { for (key, json) in values.sorted(by: <) { $0.add(key, json: json) } }.text
  }
}
